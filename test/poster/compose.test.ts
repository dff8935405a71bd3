import { wcagContrast } from 'culori';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { type Composition, chooseTemplate, compose } from '../../src/poster/compose/compose.ts';
import { piecesOf } from '../../src/poster/compose/script.ts';
import { TEXT_TYPES } from '../../src/poster/format/looks.ts';
import { ELEMENT_TYPES } from '../../src/poster/format/spec.ts';
import { loadLooks } from '../../src/poster/looks.ts';
import { parseSpec, type Spec } from '../../src/poster/spec.ts';

const looks = await loadLooks(process.cwd());
const SHAPES = [
  { width: 540, height: 720 },
  { width: 540, height: 960 },
  { width: 540, height: 540 },
  { width: 600, height: 315 },
  { width: 1000, height: 200 },
];

function element(type: string): object {
  if (type === 'divider') return { type };
  return type === 'image' ? { type, source: 'a.png' } : { type, content: 'Fresh today' };
}

function specOf(elements: object[], rest: object = {}): Spec {
  return parseSpec({ canvas: SHAPES[0], elements, ...rest }, 'test');
}

function composed(elements: object[], rest: object = {}): Composition {
  return compose(specOf(elements, rest), looks, { imageUrls: new Map(), fontFamily: String });
}

function slotsOf({ css }: Composition): (sharp.Region & { name: string })[] {
  const rule =
    /data-slot="(.+?)"\] \{ left: (.+?)px; top: (.+?)px; width: (.+?)px; height: (.+?)px/g;
  return [...css.matchAll(rule)].map(([, name = '', ...sides]) => {
    const [left = 0, top = 0, width = 0, height = 0] = sides.map(Number);
    return { name, left, top, width, height };
  });
}

describe.each(Object.keys(looks.templates))('the template %s', (template) => {
  test('meets WCAG AA in every palette, for every type and style', () => {
    for (const [palette, { background }] of Object.entries(looks.palettes)) {
      for (const style of [undefined, ...Object.keys(looks.styles)]) {
        const elements = TEXT_TYPES.map((type) => ({ ...element(type), style }));
        const { css } = composed(elements, { template, palette });
        const pairs = [...css.matchAll(/ color: (#\w+)(?:.* background: (#\w+))?/g)];
        const ratios = pairs.map(([, ink = '', fill = background]) => wcagContrast(ink, fill));
        expect(ratios).toHaveLength(TEXT_TYPES.length);
        expect(Math.min(...ratios), `${palette}, ${style}`).toBeGreaterThanOrEqual(4.5);
      }
    }
  });

  test.each(SHAPES)('has only the background behind text at $width by $height', async (canvas) => {
    const { background } = looks.palettes.ocean ?? {};
    for (const types of [['title'], ['title', 'image']]) {
      const poster = composed(types.map(element), { template, canvas, palette: 'ocean' });
      const svg = Buffer.from(/<svg class="layers".*?<\/svg>/.exec(poster.body)?.[0] ?? '');
      const [slot] = slotsOf(poster).filter(({ name }) => name === 'text');
      const behind = sharp(svg).flatten({ background });
      const pixels = await behind
        .extract(slot as sharp.Region)
        .raw()
        .toBuffer();
      const plain = Buffer.alloc(pixels.length, background?.slice(1), 'hex');
      expect(pixels.equals(plain), types.join()).toBe(true);
    }
  });

  test('places any subset of the types once each, in separate slots inside the safe area', () => {
    const constraints = { safeArea: { left: 70, top: 30 } };
    for (let subset = 1; subset < 2 ** ELEMENT_TYPES.length; subset++) {
      const types = ELEMENT_TYPES.filter((_, bit) => subset & (1 << bit));
      const elements = (subset % 3 === 0 ? [...types, ...types] : types).map(element);
      const canvas = SHAPES[subset % SHAPES.length];
      const poster = composed(elements, { template, canvas, constraints });
      expect(poster.elements.map(({ index }) => index)).toEqual([...elements.keys()]);
      expect(poster.body.match(/data-element=/g)).toHaveLength(elements.length);
      const { x, y, width, height } = poster.safeArea;
      const slots = slotsOf(poster);
      for (const a of slots) {
        const right = a.left + a.width;
        const bottom = a.top + a.height;
        const margins = [a.left - x, a.top - y, x + width - right, y + height - bottom];
        expect(Math.min(...margins, a.width, a.height)).toBeGreaterThanOrEqual(0);
        const met = slots
          .filter((b) => b !== a && b.left < right && a.left < b.left + b.width)
          .filter((b) => b.top < bottom && a.top < b.top + b.height);
        expect(met).toEqual([]);
      }
    }
  });
});

test.each([
  [['title', 'price', 'image'], 'product'],
  [['title', 'price', 'qr'], 'sale'],
  [['title', 'text', 'qr'], 'event'],
  [['title', 'text'], 'editorial'],
  [['title'], 'botanical'],
])('%s gets the template %s', (types, template) => {
  expect(chooseTemplate(specOf(types.map(element)))).toBe(template);
});

test.each(['template', 'palette'])('an unknown %s is an error, not a default', (key) => {
  expect(() => composed([element('title')], { [key]: 'constructor' })).toThrow(`The ${key}s are`);
});

test.each(['<b>A</b> &amp;', '新茶<b>上市</b>'])('the markup in %s stays text', (content) => {
  const { body } = composed([{ type: 'title', content }]);
  expect(body).not.toContain('<b>');
  expect(body.replaceAll('<wbr>', '')).toContain('&lt;b&gt;');
});

test('a right-to-left title mirrors the poster, and each text keeps its own direction', () => {
  const elements = [{ type: 'title', content: 'ACME تخفيضات الصيف' }, element('price')];
  const { body, css } = composed(elements, { template: 'product' });
  expect(body.match(/(?<=class="text" dir=")\w+/g)).toEqual(['rtl', 'ltr']);
  expect(css.match(/text-align: \w+/g)).toEqual(['text-align: right', 'text-align: right']);
});

test.each([
  ['春季上市，欢迎「光临」', ['春季', '上市，', '欢迎', '「光临」']],
  ['春のコレクション', ['春の', 'コレクション']],
  ['Only $19.90 now', ['Only ', '$19.90 ', 'now']],
  ['价格¥199', ['价格', '¥199']],
])('%s breaks only between words', (line, pieces) => {
  expect(piecesOf(line)).toEqual(pieces);
});

test('constraints reach each text, and its own maxLines wins', () => {
  const elements = [{ ...element('title'), maxLines: 1 }, element('text')];
  const poster = composed(elements, { constraints: { maxLines: 3, minFontSize: 40 } });
  expect(poster.elements).toMatchObject([
    { maxLines: 1, size: { floor: 40 } },
    { maxLines: 3, size: { floor: 40, ideal: 40 } },
  ]);
});

test('a background of its own comes without decoration', () => {
  const clear = composed([element('title')], { background: 'transparent', template: 'event' });
  expect(clear.isTransparent).toBe(true);
  expect(clear.body).not.toContain('<svg');
  expect(composed([element('title')], { background: 'white' }).isTransparent).toBe(false);
});

test('a safe area that leaves no room is an error', () => {
  const constraints = { safeArea: 300 };
  expect(() => composed([element('title')], { constraints })).toThrow('constraints.safeArea');
});

test.each(['#101820', '#d02030', '#777777', '#ffffff'])(
  'with no palette, text reads on %s',
  (background) => {
    for (const template of Object.keys(looks.templates)) {
      const { css } = composed(TEXT_TYPES.map(element), { background, template });
      const pairs = [...css.matchAll(/ color: (#\w+)(?:.* background: (#\w+))?/g)];
      const ratios = pairs.map(([, ink = '', fill = background]) => wcagContrast(ink, fill));
      expect(ratios).toHaveLength(TEXT_TYPES.length);
      expect(Math.min(...ratios)).toBeGreaterThanOrEqual(4.5);
    }
  },
);

test.each([
  ['\u200b\u3164', 'that shows'],
  ['A\u0000B', 'U+0000'],
  ['\u202e$19.50', 'U+202E'],
])('the price %j would not show as typed, and is refused', (content, message) => {
  expect(() => specOf([{ type: 'price', content }])).toThrow(message);
});
