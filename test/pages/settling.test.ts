import { expect, test } from 'vitest';
import { checkChange, page, scanFiles, summary } from '../support/pages.ts';
import { startServer } from '../support/server.ts';

const APPROVE = { '.lookgate/config.yml': 'visual: approve' };
const messages = ({ findings }) => findings.map(({ message }) => message).sort();

test('time, randomness and animation look the same on both sides', async () => {
  const body = `<p id="out"></p><p id="ticks"></p><p id="host"></p><div class="spin"></div>
    <div class="rise">Hello</div><input autofocus aria-label="Search"><canvas></canvas>
    <script>
      out.textContent = [Date.now(), new Date(), Math.random(), crypto.randomUUID(), performance.now()].join(' ');
      host.textContent = location.origin;
      let count = 0;
      setInterval(() => { ticks.textContent = ++count + ' ' + new Intl.DateTimeFormat('en', { timeStyle: 'medium' }).format() }, 300);
      const pen = document.querySelector('canvas').getContext('2d');
      (function draw(time) { pen.clearRect(0, 0, 300, 150); pen.fillRect(time / 70 % 280, 0, 20, 20); requestAnimationFrame(draw) })(0);
      for (const start = Date.now(); Date.now() - start < 20; );
    </script>`;
  const css = `p { overflow-wrap: anywhere } canvas { max-width: 100% }
    .spin { width: 40px; height: 40px; background: teal; animation: spin 1s linear infinite }
    .rise { animation: rise 60s both } @keyframes spin { to { rotate: 1turn } }
    @keyframes rise { from { width: 3000px; background: red } }`;
  const report = await checkChange(
    { ...APPROVE, 'index.html': page(body, css) },
    { 'notes.txt': 'x' },
  );
  expect(summary(report)).toEqual([]);
  expect(report.verdict).toBe('pass');
});

test('every error from the first seconds is caught, and a rejection handled late is not', async () => {
  const script = `setTimeout(() => { throw new Error('first') }, 100);
    setTimeout(() => setTimeout(() => { throw new Error('chained') }, 1500), 2000);
    requestAnimationFrame(() => { throw new Error('frame') });
    Promise.reject(new Error('rejected'));
    const late = Promise.reject(new Error('handled')); setTimeout(() => late.catch(() => {}), 500);`;
  const report = await scanFiles(
    { 'index.html': page(`<p>Shop</p><script>${script}</script>`) },
    [375, 375],
  );
  expect(messages(report)).toEqual(
    ['chained', 'first', 'frame', 'rejected'].map((text) => `A script crashes: Error: ${text}`),
  );
  expect(report.findings.map(({ location }) => location?.path)).toEqual(
    Array(4).fill('index.html'),
  );
});

test('a time-out does not overtake a slow answer, and polling does not hold the page up', async () => {
  const api = await startServer((_, response) => {
    setTimeout(
      () => response.writeHead(200, { 'access-control-allow-origin': '*' }).end('NaN'),
      400,
    );
  });
  const script = `const limit = setTimeout(() => console.error('too slow'), 1000);
    fetch('${api}').then((r) => r.text()).then((text) => { clearTimeout(limit); price.textContent = '$' + text });
    setInterval(() => fetch('index.html'), 700);`;
  const report = await scanFiles(
    { 'index.html': page(`<p id="price">…</p><script>${script}</script>`) },
    [375, 375],
  );
  expect(summary(report)).toEqual(['new error leaked-placeholder']);
});

test('lazy content far below the fold is loaded and checked', async () => {
  const body = `<p>Top</p><div style="height: 9000px"></div><img loading="lazy" src="gone.png" alt="Mug">
    <p id="late">Loading</p><script>new IntersectionObserver(([entry]) => {
      if (entry.isIntersecting) late.textContent = 'Total: ' + undefined }).observe(late)</script>`;
  const report = await scanFiles({ 'index.html': page(body) }, [375, 375]);
  expect(summary(report)).toEqual(['new error broken-image', 'new error leaked-placeholder']);
});

test('no page sees the storage or cookies of another', async () => {
  const script = `if (localStorage.seen || sessionStorage.seen || document.cookie) console.error('leak');
    localStorage.seen = sessionStorage.seen = document.cookie = 'seen=1';`;
  const pages = [...'abcdefgh'].map((name) => [
    `${name}.html`,
    page(`<p>Shop</p><script>${script}</script>`),
  ]);
  const report = await scanFiles(Object.fromEntries(pages), [375, 375]);
  expect(report).toMatchObject({ verdict: 'pass', findings: [] });
});

test('a page that redirects is checked where it arrives', async () => {
  const report = await scanFiles(
    {
      'index.html': page(
        '<p>Moved</p><script>setTimeout(() => location.replace("b.html"), 200)</script>',
      ),
      'b.html': page('<p>Total: NaN</p>'),
    },
    [375, 375],
  );
  expect(report.findings).toMatchObject([
    { views: [{ route: '/b.html' }, { route: '/index.html' }] },
  ]);
});
