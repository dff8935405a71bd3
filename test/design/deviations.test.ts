import { afterAll, describe, expect, test } from 'vitest';
import { createOutside } from '../../src/browser/outside.ts';
import { createTabPool } from '../../src/browser/pool.ts';
import { findDeviations } from '../../src/design/deviations.ts';
import { sketchFigma } from '../../src/design/figma/sketch.ts';
import type { Part, Sketch } from '../../src/design/sketch.ts';
import { sketchPage } from '../../src/design/sketch-page.ts';
import { structureOf } from '../../src/design/structure.ts';
import { page } from '../support/pages.ts';
import { startServer } from '../support/server.ts';
import { frame, rectangle, solid } from './figma-nodes.ts';

const pool = createTabPool({
  now: 0,
  selectors: [],
  outside: createOutside([]),
  timeoutMs: 30_000,
});
afterAll(() => pool.close());

async function sketchOf(html: string, selector?: string): Promise<Sketch> {
  const origin = await startServer((_, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8').end(html);
  });
  return pool.use('head', {}, async (tab) => {
    await tab.load(origin, '/', { width: 900, height: 600 });
    return sketchPage(tab, selector);
  });
}

const messagesOf = (design: Sketch, actual: Sketch): string[] =>
  findDeviations(design, actual).deviations.map(({ message }) => message);

const picture = (height: number): string =>
  `<img alt="Mug" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='200' height='${height}'/>">`;
const ICON = '<svg width="16" height="16"><circle cx="8" cy="8" r="8"/></svg>';

const CSS = `
  body { color: #222222 }
  header { display: flex; align-items: center; gap: 12px; padding: 8px; background: #eeeeee }
  .logo { width: 40px; height: 40px; background: #2563eb; border-radius: 50% }
  h1 { font-size: 24px; margin: 24px 0 16px }
  .intro { max-width: 500px; margin: 0 0 20px }
  .cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
  .card { padding: 20px; border: 1px solid #cccccc; border-radius: 8px }
  img { display: block; width: 100% }
  h2 { font-size: 18px; margin: 12px 0 0.5em }
  .card p { margin: 0 0 10px }
  .btn { display: inline-block; padding: 6px 12px; background: #2563eb; color: #ffffff }
  table { margin-top: 28px; border-collapse: collapse }
  td { padding: 4px; border-bottom: 1px solid #dddddd }`;

const DESIGN = `
  <header><div class="logo"></div><b>Brand</b>${ICON}</header>
  <h1>Title</h1><p class="intro">Lorem ipsum</p>
  <div class="cards">${`<div class="card">${picture(100)}<h2>Name</h2><p>Lorem</p><a class="btn">Go</a></div>`.repeat(3)}</div>
  <table><tr><td>A</td><td>B</td></tr></table>`;

const LONG = 'Thrown by hand in our studio, glazed twice and fired overnight, so no two are alike.';
const card = (name: string, words: string, height: number): string =>
  `<div class="card"><div>${picture(height)}<h2><span>${name}</span></h2></div><p>${words}</p><a class="btn">Buy now</a></div>`;
/** Other words, other pictures and more wrappers. */
const PAGE = `
  <header><div><div class="logo"></div></div><b>Kiln and Co</b>${ICON}</header>
  <main><div><h1>Our mugs</h1></div><p class="intro">${LONG}</p>
  <div class="cards">${card('Tall', LONG, 140)}${card('Wide', 'Blue.', 80)}${card('Small', 'Red.', 60)}</div></main>
  <table><tr><td>Delivery</td><td>Three working days</td></tr></table>`;

describe('against an HTML design', () => {
  let design: Sketch | undefined;
  async function compareWith(css: string, body: string = PAGE) {
    design ??= await sketchOf(page(DESIGN, CSS));
    return findDeviations(design, await sketchOf(page(body, CSS + css))).deviations;
  }

  test.each([
    ['other words, pictures and wrappers', ''],
    ['margins for a gap', 'header { gap: 0 } header > * { margin-right: 12px }'],
    ['padding on a wrapper', 'h1 { margin-top: 0 } main { padding-top: 24px }'],
    ['the margin on the other neighbour', 'h1 { margin-bottom: 0 } .intro { margin-top: 16px }'],
    ['a margin that collapses into a larger one', '.intro { margin-top: 4px }'],
    ['flex for a grid', '.cards { display: flex } .card { flex: 1 }'],
    ['a radius that is as round', '.logo { border-radius: 999px }'],
    ['a background like the one behind it', 'main, .card { background: white }'],
    ['a colour in another notation', '.btn { background: color(srgb 0.145 0.388 0.922) }'],
    ['a line height for padding', '.btn { padding: 0 12px; line-height: 34.4px }'],
    ['alignment with no room to show', '.btn { text-align: center }'],
  ])('is quiet about %s', async (_, css) => {
    expect((await compareWith(css)).map(({ message }) => message)).toEqual([]);
  });

  test.each([
    ['.cards { gap: 14px }', 'spacing', 'gap is 14 px, the design has 16 px', 1],
    ['.card { padding: 22px }', 'spacing', 'the padding is 22 px, the design has 20 px', 3],
    ['.btn { padding-right: 13px }', 'spacing', 'right padding is 13 px, the design has 12 px', 3],
    ['td { padding: 5px }', 'spacing', 'padding is 5 px, the design has 4 px', 2],
    ['h1 { margin-bottom: 12px }', 'spacing', 'gap is 12 px, the design has 16 px', 1],
    ['.card p { margin-bottom: 11px }', 'spacing', 'gap is 11 px, the design has 10 px', 3],
    ['.logo { width: 42px }', 'size', 'is 42 px, the design has 40 px', 1],
    ['.intro { max-width: 496px }', 'size', 'is 496 px, the design has 500 px', 1],
    ['header { height: 43px }', 'size', 'is 59 px, the design has 56 px', 1],
    ['.card { border-width: 2px }', 'size', 'is 2 px, the design has 1 px', 3],
    ['h1 { text-align: center }', 'alignment', 'is centred, the design has it aligned left', 1],
    ['header { align-items: start }', 'alignment', 'to the top, the design has it centred', 1],
    ['svg { position: relative; top: 2px }', 'alignment', '2 px lower', 1],
    ['h2 { font-size: 20px }', 'font', 'is 20 px, the design has 18 px', 3],
    ['h1 { font-weight: 600 }', 'font', 'is 600, the design has 700', 1],
    ['.intro { line-height: 24px }', 'font', 'is 24 px, the design has 22.4 px', 1],
    ['body { color: #333333 }', 'colour', 'is #333333, the design has #222222', 11],
    ['.btn { background: #1d4ed8 }', 'colour', 'is #1d4ed8, the design has #2563eb', 3],
    ['.card { border-color: #bbbbbb }', 'colour', 'is #bbbbbb, the design has #cccccc', 3],
    ['main { background: #fafafa }', 'colour', 'is #fafafa, the design has #ffffff', 1],
    ['.card { border-radius: 6px }', 'radius', 'is 6 px, the design has 8 px', 3],
    ['svg { display: none }', 'missing', 'is missing from the “Kiln and Co” header', 1],
    ['h2 { display: none }', 'missing', 'The “Name” heading is missing', 3],
    ['.card:last-child { display: none }', 'missing', 'is missing', 1],
  ])('tells %s once', async (css, kind, words, count) => {
    const message = expect.stringContaining(words);
    expect(await compareWith(css)).toMatchObject([{ kind, message, count }]);
  });

  test.each([
    ['stressed words', 'Lorem ipsum', 'Made <b>by hand</b> in <span>our</span> studio', ''],
    [
      'a word behind an ellipsis',
      'Lorem <a href="#">more</a>',
      `${LONG} <a href="#">more</a>`,
      'overflow: hidden; white-space: nowrap',
    ],
    [
      'a tag pushed out of a row',
      'Lorem <small>New</small>',
      `${LONG} <small>New</small>`,
      'display: flex; overflow: hidden; white-space: nowrap',
    ],
    [
      'a centred box that its words fill',
      '<span style="display: inline-block; text-align: left">Lorem</span>',
      `<span style="display: inline-block; text-align: left">${LONG}</span>`,
      'text-align: center',
    ],
  ])('is quiet about %s', async (_, drawn, built, css) => {
    const sketchWith = (html: string) =>
      sketchOf(page(`<p>${html}</p>`, `p { width: 200px; ${css} }`));
    expect(messagesOf(await sketchWith(drawn), await sketchWith(built))).toEqual([]);
  });

  test.each([
    ['', []],
    ['li { margin-left: 12px }', ['gap is 12 px, the design has 10 px']],
    ['.panel { padding-right: 13px }', ['is 13 px, the design has 15 px']],
    ['ul { margin-bottom: 17px }', ['is 17 px, the design has 20 px']],
    ['h2 { float: left }', ['is aligned left, the design has it aligned right']],
  ])('compares floats from right to left with "%s"', async (css, expected) => {
    const styles = `.panel { direction: rtl; padding: 15px; border: 1px solid }
      .row::after, ul::after { content: " "; display: table; clear: both }
      h2 { float: right; margin: 0 } ul { margin: 0 0 20px; padding: 0 } p { margin: 0 }
      li { float: right; display: block; margin-left: 10px; background: #eeeeee }`;
    const panel = (word: string): string =>
      `<div class="panel"><div class="row"><h2>${word}</h2></div><ul>${`<li>${word}</li>`.repeat(3)}</ul><p>${word}</p></div>`;
    const drawn = await sketchOf(page(panel('Lorem'), styles));
    const built = await sketchOf(page(panel('Our mugs'), styles + css));
    expect(messagesOf(drawn, built)).toEqual(
      expected.map((words) => expect.stringContaining(words)),
    );
  });

  test('tells an extra element, and nothing that it moved', async () => {
    const body = PAGE.replace('<p class="intro">', '<a class="btn sale">Sale</a>$&');
    expect(await compareWith('', body)).toMatchObject([
      { kind: 'extra', message: 'The “Sale” button is extra: the design does not have it.' },
    ]);
  });

  test('names the declaration, and measures both sides', async () => {
    const [deviation] = await compareWith('.cards { gap: 14px }');
    expect(deviation?.selector).toBe('div.cards');
    expect(deviation?.advice).toBe('Change the gap of the .cards box from 14px to 16px.');
    const lengths = [deviation?.page, deviation?.design].map((place) =>
      place?.dimensions.map(({ from, to, label }) => [Math.round(to.x - from.x), label]),
    );
    expect(lengths).toEqual([[[14, '14 px']], [[16, '16 px']]]);
  });

  test('tells two causes apart', async () => {
    const deviations = await compareWith('.cards { gap: 14px } .card { padding-top: 18px }');
    expect(deviations.map(({ property }) => property).sort()).toEqual(['gap', 'padding-top']);
  });

  test.each([
    ['.absent', 'Nothing visible on the page matches ".absent"'],
    ['a[', '"a[" is not a CSS selector'],
  ])('refuses the selector %s', async (selector, message) => {
    await expect(sketchOf(page(PAGE), selector)).rejects.toThrow(message);
  });
});

test('does not take the room that other words leave in a drawing for padding', async () => {
  const rect = (y: number, height: number) => ({ x: 0, y, width: 200, height });
  const words: Part = {
    role: 'text',
    name: 'the text',
    text: 'Lorem',
    rect: rect(10, 20),
    children: [],
  };
  const drawn = (height: number, text: string): Sketch => ({
    root: {
      role: 'surface',
      name: 'the card',
      rect: rect(0, height),
      children: [{ ...words, text }],
    },
  });
  const css = 'div { width: 200px; padding: 10px 0; line-height: 20px }';
  const built = await sketchOf(page('<div>Tall mug</div>', css), 'div');
  expect(messagesOf(drawn(60, 'Lorem'), built)).toEqual([]);
  expect(messagesOf(drawn(60, 'Tall mug'), built)).toEqual([
    expect.stringContaining('bottom padding is 10 px, the design has 30 px'),
  ]);
});

test('finds one odd row among thousands', () => {
  const list = (odd: number): Sketch => {
    const children = Array.from({ length: 4000 }, (_, row): Part => {
      const rect = { x: 0, y: 20 * row, width: 80, height: 20 };
      const font = { size: row === odd ? 15 : 14 };
      return { role: 'text', name: `row ${row}`, rect, font, children: [] };
    });
    const rect = { x: 0, y: 0, width: 80, height: 80_000 };
    return { root: { role: 'surface', name: 'the list', rect, children } };
  };
  expect(messagesOf(list(-1), list(3000))).toEqual([
    'The font size of row 3000 is 15 px, the design has 14 px.',
  ]);
});

describe.each(['with auto layout', 'drawn freely'])('against a frame %s', (mode) => {
  function layer(role: Part['role'], box: number[], rest: Partial<Part>): Part {
    const [x = 0, y = 0, width = 0, height = 0] = box;
    const free = mode === 'drawn freely' && { flow: undefined, padding: undefined };
    const rect = { x, y, width, height };
    const children = free ? rest.children?.toReversed() : rest.children;
    return { role, name: 'the layer', rect, ...rest, ...free, children: children ?? [] };
  }
  const text = (box: number[], size: number, colour: string): Part =>
    layer('text', box, {
      text: 'Lorem',
      colour,
      font: { size, lineHeight: box[3], align: 'left' },
      sizing: { x: 'hug', y: 'hug' },
    });
  const button = layer('surface', [20, 100, 70, 32], {
    background: '#2563eb',
    flow: { kind: 'row', gap: { x: 10, y: 0 } },
    padding: { top: 6, right: 12, bottom: 6, left: 12 },
    sizing: { x: 'hug', y: 'hug' },
    children: [text([32, 106, 46, 20], 16, '#ffffff')],
  });
  const root = layer('surface', [0, 0, 300, 152], {
    background: '#eeeeee',
    flow: { kind: 'column', gap: { x: 0, y: 16 } },
    padding: { top: 20, right: 20, bottom: 20, left: 20 },
    sizing: { x: 'fixed', y: 'hug' },
    children: [text([20, 20, 60, 28], 20, '#000'), text([20, 64, 46, 20], 16, '#000'), button],
  });
  const body = `<div class="card"><h2>Tall mug</h2><p>${LONG}</p><a class="btn">Buy now</a></div>`;
  const styles = `.card { width: 260px; padding: 20px; background: #eeeeee; line-height: 20px }
    h2 { font-size: 20px; line-height: 28px; margin: 0 } p { margin: 16px 0 }
    .btn { display: inline-block; padding: 6px 12px; background: #2563eb; color: white }`;

  test.each([
    ['', []],
    ['p { margin-top: 14px }', ['gap is 14 px, the design has 16 px']],
    ['.btn { padding-top: 8px }', ['top padding is 8 px, the design has 6 px']],
    ['.btn { padding-left: 14px }', ['left padding is 14 px, the design has 12 px']],
    ['.card { width: 264px }', ['is 304 px, the design has 300 px']],
    ['h2 { font-size: 22px }', ['is 22 px, the design has 20 px']],
    ['p { display: none }', ['is missing']],
  ])('compares with "%s"', async (css, expected) => {
    const actual = await sketchOf(page(body, styles + css), '.card');
    expect(messagesOf({ root }, actual)).toEqual(
      expected.map((words) => expect.stringContaining(words)),
    );
  });
});

describe('against a design that draws the same by other means', () => {
  const rows = (between: string): string => `<p>One</p>${between}<p>Two</p>`;
  const ROWS = 'p { margin: 0; padding: 12px }';
  const LINE = '<div style="height: 1px; background: #dddddd"></div>';
  const FIELD =
    'box-sizing: border-box; width: 200px; border: 1px solid #888888; font: 16px/24px Arial';
  const CELLS = '<div><span>A</span><span>B</span></div>';

  test.each([
    {
      means: 'a rule for a thin box',
      design: page(rows(LINE), ROWS),
      body: rows('<hr>'),
      css: `${ROWS} hr { margin: 0; border: 0; border-top: 1px solid #dddddd }`,
      slip: 'hr { border-color: #cccccc }',
      told: 'is #cccccc, the design has #dddddd',
    },
    {
      means: 'a border for a thin box',
      design: page(rows(LINE), ROWS),
      body: rows(''),
      css: `${ROWS} p + p { border-top: 1px solid #dddddd }`,
      slip: 'p + p { padding-top: 14px }',
      told: 'is 14 px, the design has 12 px',
    },
    {
      means: 'a border for a stripe on a fill',
      design: page(
        '<div><span></span><p>Note</p></div>',
        `${ROWS} div { display: flex; background: #ffeecc } span { width: 4px; background: #dd7700 }`,
      ),
      body: '<p>Back up first</p>',
      css: `${ROWS} p { background: #ffeecc; border-left: 4px solid #dd7700 }`,
      slip: 'p { border-left-width: 2px }',
      told: 'is 2 px, the design has 4 px',
    },
    {
      means: 'painted cells for a painted row',
      design: page(
        CELLS,
        'div { display: flex; border-bottom: 1px solid #dddddd } span { flex: 1; padding: 8px }',
      ),
      body: CELLS,
      css: 'div { display: flex } span { flex: 1; padding: 8px; border-bottom: 1px solid #dddddd }',
      slip: 'span { border-color: #cccccc }',
      told: 'is #cccccc, the design has #dddddd',
    },
    {
      means: 'a border for a ring',
      design: page('<p>Go</p>', `${ROWS} p { box-shadow: inset 0 0 0 1px #2563eb }`),
      body: '<p>Buy</p>',
      css: 'p { margin: 0; padding: 11px; border: 1px solid #2563eb }',
      slip: 'p { padding-block: 8px }',
      told: 'top and bottom padding is 8 px, the design has 11 px',
    },
    {
      means: 'a picture for an empty box',
      design: page('<p></p>', 'p { margin: 0; width: 80px; height: 80px; background: #d9d9d9 }'),
      body: picture(50),
      css: 'img { display: block; width: 80px; height: 80px }',
      slip: 'img { width: 78px }',
      told: 'is 78 px, the design has 80 px',
    },
    {
      means: 'a card that cuts its picture for a round picture',
      design: page(
        `<div>${picture(50)}<p>Mug</p></div>`,
        'div { width: 200px; background: #eeeeee; border-radius: 12px } img { border-radius: 12px 12px 0 0 } p { margin-bottom: 0 }',
      ),
      body: `<div>${picture(50)}<p>Mug</p></div>`,
      css: 'div { width: 200px; background: #eeeeee; border-radius: 12px; overflow: hidden } p { margin-bottom: 0 }',
      slip: 'div { border-radius: 8px }',
      told: 'is 8 px, the design has 12 px',
    },
    {
      means: 'a height for the padding of a field',
      design: page('<div>Hint</div>', `div { ${FIELD}; padding: 8px; color: #000000 }`),
      body: '<input value="Name">',
      css: `input { ${FIELD}; display: block; height: 42px; padding: 0 8px }`,
      slip: 'input { height: 44px }',
      told: 'is 44 px, the design has 42 px',
    },
  ])('accepts $means, and finds a slip in it', async ({ design, body, css, slip, told }) => {
    const model = await sketchOf(design);
    const { deviations, pairs, sketches } = findDeviations(model, await sketchOf(page(body, css)));
    expect(deviations.map(({ message }) => message)).toEqual([]);
    // The blocks are drawn from these sketches, and coloured by the pairs.
    const parts = structureOf(sketches[1]).nodes.map(({ part }) => part);
    expect(pairs.every(([, part]) => parts.includes(part))).toBe(true);
    expect(messagesOf(model, await sketchOf(page(body, css + slip)))).toEqual([
      expect.stringContaining(told),
    ]);
  });

  test('finds a button on the wrong side of a frame without auto layout', async () => {
    const fills = [solid('#111827')];
    const model = sketchFigma(
      frame('Form', [0, 0, 300, 80], [rectangle('Button', [220, 20, 60, 40], { fills })]),
    );
    const css =
      'form { width: 260px; padding: 20px } div { width: 60px; height: 40px; background: #111827 }';
    const built = (more: string) => sketchOf(page('<form><div></div></form>', css + more), 'form');
    expect(messagesOf(model, await built('div { margin-left: auto }'))).toEqual([]);
    expect(messagesOf(model, await built(''))).toEqual([
      expect.stringContaining('is aligned left, the design has it aligned right'),
    ]);
  });
});
