import { expect, test } from 'vitest';
import { page, scanFiles, summary } from '../support/pages.ts';

const scanPage = (body, css = '') => scanFiles({ 'index.html': page(body, css) }, [375, 500]);
const far = (content) =>
  `<p>Top</p><div style="height: 2500px"></div><section>${content}</section><div style="height: 900px"></div>`;
const BY_OBSERVER = `<script>new IntersectionObserver(([entry]) =>
  entry.target.classList.toggle('in', entry.isIntersecting)).observe(document.querySelector('section'))</script>`;
const BY_HANDLER = `<script>const part = document.querySelector('section');
  onscroll = onresize = () => { part.style.opacity = Number(part.getBoundingClientRect().top < innerHeight) }</script>`;
const fading = (from) =>
  `section { opacity: ${from}; transition: opacity 1s } section.in { opacity: 1 }`;

test.each([
  ['an observer', BY_OBSERVER],
  ['a scroll handler', BY_HANDLER],
])('content that %s hides again is checked as it is read', async (_, script) => {
  const report = await scanPage(far('Total: NaN') + script, fading(0));
  expect(report.findings).toMatchObject([
    { rule: 'leaked-placeholder', views: [{ widths: [[375, 500]] }] },
  ]);
});

test.each([
  ['a reveal from faint', far('Shop') + BY_OBSERVER, fading(0.1)],
  [
    'a reveal that CSS drives',
    far('Shop'),
    'section { animation: in both; animation-timeline: view() } @keyframes in { from { opacity: .1 } }',
  ],
  [
    'a splash screen of six seconds',
    '<p>Shop</p><div id="splash" style="position: fixed; inset: 0; background: #fff"></div><script>setTimeout(() => splash.remove(), 6000)</script>',
    '',
  ],
  [
    'a splash screen that counts to a hundred',
    '<p>Shop</p><div id="splash" style="position: fixed; inset: 0; background: #fff"></div><script>let n = 0; const t = setInterval(() => ++n === 100 && splash.remove(), 60)</script>',
    '',
  ],
  [
    'a footer that the page uncovers at its end',
    '<main style="position: relative; z-index: 1; height: 1500px; margin-bottom: 120px; background: #fff">Shop</main><footer style="position: fixed; bottom: 0; height: 80px"><a href="/">Contact</a></footer>',
    '',
  ],
  [
    'a sticky menu taller than the screen',
    `<div style="display: flex; align-items: start"><nav style="position: sticky; top: 0; display: grid">${'<a href="/">Section</a>'.repeat(45)}</nav><main style="height: 4000px">Shop</main></div>`,
    '',
  ],
])('%s is no defect', async (_, body, css) => {
  expect(summary(await scanPage(body, css))).toEqual([]);
});

test('one moment of an endless animation does not block', async () => {
  const css = 'b { animation: pulse 1s infinite } @keyframes pulse { from { opacity: .1 } }';
  expect(summary(await scanPage('<p>Shop <b>Live now</b></p>', css))).toEqual([
    'new warning low-contrast',
  ]);
});

test('a preloader that never goes hides the page, whatever it says', async () => {
  const cover = '<div style="position: fixed; inset: 0; background: #fff">Loading…</div>';
  expect(summary(await scanPage(`<p style="margin-top: 90px">Shop</p>${cover}`))).toEqual([
    'new error blank-page',
  ]);
});
