import sharp from 'sharp';
import { expect, test } from 'vitest';
import { checkChange, page, summary } from '../support/pages.ts';

const rows = (names) => `<ul>${names.map((name) => `<li>${name}</li>`).join('')}</ul>`;
const NAMES = Array.from({ length: 14 }, (_, index) => `Item ${index}`);
const swatch = (colour) =>
  `<div class="swatch" style="width: 8px; height: 8px; background: ${colour}"></div>`;
const gap = (height) => `<div style="height: ${height}px"></div>`;
const changeOf = (before, after, config = '') =>
  checkChange({ 'index.html': before, '.lookgate/config.yml': config }, { 'index.html': after });
const messages = ({ findings }) => findings.map(({ message }) => message);

test('a restyled element is one change, told with what it moved', async () => {
  const shop = (padding) =>
    page(`<button>Buy</button>${rows(NAMES)}`, `button { padding: ${padding} }`);
  const report = await changeOf(shop('4px 8px'), shop('8px 12px'));
  expect(messages(report)).toEqual([
    'The “Buy” button is 8 px wider and 8 px taller (padding 4px 8px → 8px 12px); 14 elements below moved down',
  ]);
  expect(report).toMatchObject({
    verdict: 'pass',
    findings: [{ views: [{ image: expect.any(String) }] }],
  });
});

test('an inserted row is one change, and so is a removed one', async () => {
  const longer = page(rows(NAMES.toSpliced(2, 0, 'Teapot')));
  expect(messages(await changeOf(page(rows(NAMES)), longer))).toEqual([
    'The “Teapot” item is new; 12 elements below moved down',
  ]);
  expect(messages(await changeOf(longer, page(rows(NAMES))))).toEqual([
    'The “Teapot” item is gone; 12 elements below moved up',
  ]);
});

test.each([
  ['on a 12,000 px page', (inner) => `<p>Top</p>${gap(11_000)}${inner}${gap(1000)}`],
  [
    'deep in an inner scroller',
    (inner) =>
      `<div style="height: 200px; overflow: auto"><p>Top</p>${gap(1900)}${inner}${gap(500)}</div>`,
  ],
  [
    'where a fixed header passes over it',
    (inner) =>
      `<header style="position: fixed; inset: 0 0 auto; height: 200px; background: #fff">Shop</header>${gap(1640)}${inner}${gap(2000)}`,
  ],
])('a small swatch is seen %s, and blocks under visual: approve', async (_, around) => {
  const report = await changeOf(
    page(around(swatch('#3366cc'))),
    page(around(swatch('#3370cc'))),
    'visual: approve',
  );
  expect(summary(report)).toEqual(['new error visual-change']);
  expect(report.findings[0].views).toMatchObject([
    {
      selector: 'div.swatch',
      widths: [
        [375, 375],
        [768, 768],
        [1280, 1280],
      ],
    },
  ]);
});

test('a picture with other pixels under the same name is seen, though it also moved', async () => {
  const picture = (background) =>
    sharp({ create: { width: 40, height: 40, channels: 3, background } })
      .png()
      .toBuffer();
  const report = await checkChange(
    {
      'index.html': page('<p>Shop</p><hr><img src="a.png" alt="Mug">'),
      'a.png': await picture('red'),
    },
    {
      'index.html': page('<h1>Sale</h1><p>Shop</p><hr><img src="a.png" alt="Mug">'),
      'a.png': await picture('blue'),
    },
  );
  expect(messages(report)).toContain('The “Mug” image looks different');
  expect(report.findings).toHaveLength(2);
});

test('markup and styles that change nothing on screen are no change', async () => {
  const report = await changeOf(
    page('<p class="a">Shop</p><p hidden>Old</p>'),
    page(
      '<div><p class="b">Shop</p></div><p hidden>New</p>',
      '.b { position: relative; border-color: red }',
    ),
  );
  expect(summary(report)).toEqual([]);
});

test('a lost viewport tag is a change, though no screenshot shows it', async () => {
  const tag = '<meta name="viewport" content="width=device-width">';
  expect(messages(await changeOf(page(`${tag}<p>Shop</p>`), page('<p>Shop</p>')))).toEqual([
    'The viewport tag is gone, so phones show a shrunken desktop page',
  ]);
});

test('a mask hides its element from the comparison, and nothing else', async () => {
  const shop = (ad, title) => page(`<p class="ad"><b>${ad}</b></p><h1>${title}</h1>`);
  expect(
    summary(await changeOf(shop('One', 'Shop'), shop('Two more', 'Shop'), 'mask: [.ad]')),
  ).toEqual([]);
  const report = await changeOf(shop('One', 'Shop'), shop('Two', 'Store'), 'mask: [.ad]');
  expect(messages(report)).toEqual(['The “Store” heading used to read “Shop”']);
});

test('what differs between two loads of the base is masked by itself', async () => {
  const shop = (title) =>
    page(
      `<p><b id="out"></b></p><h1>${title}</h1><script>out.textContent = performance.timeOrigin</script>`,
    );
  expect(messages(await changeOf(shop('Shop'), shop('Store')))).toEqual([
    'The “Store” heading used to read “Shop”',
  ]);
});
