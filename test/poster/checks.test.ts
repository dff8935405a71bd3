// What the built-in templates never let happen, so the facts are written by hand.

import { expect, test } from 'vitest';
import type { Rect } from '../../src/browser/facts.ts';
import type { Observed } from '../../src/poster/checks/defect.ts';
import { findDefects } from '../../src/poster/checks/index.ts';
import type { TextFacts } from '../../src/poster/facts.ts';
import { isPlainlyLegible, readContrast } from '../../src/poster/legibility.ts';
import type { Pixels } from '../../src/poster/pixels.ts';

const at = (x: number, y: number): Rect => ({ x, y, width: 200, height: 40 });

function textFacts(box: Rect): TextFacts {
  const type = { fontSize: 40, fontWeight: 400, colour: 'rgb(255, 255, 255)', opacity: 1 };
  return { ...type, lines: [box], breaksWord: false, spill: 0, isOnPicture: true };
}

function element(index: number, type: string, box: Rect, more: Partial<Observed> = {}): Observed {
  const words = type === 'image' ? {} : { content: 'Tea', text: textFacts(box) };
  return { index, type, priority: 1, box, under: [], missing: [], ...words, ...more };
}

function defectsOf(...elements: Observed[]) {
  const canvas = { x: 0, y: 0, width: 600, height: 600 };
  const safeArea = { x: 50, y: 50, width: 500, height: 500 };
  return findDefects({ canvas, safeArea, elements, slots: [] });
}

const rulesOf = (...elements: Observed[]): string[] =>
  defectsOf(...elements).map(({ rule }) => rule);

test('text past the safe area is told with numbers, and an overhang is not', () => {
  const remedy = { remedy: { size: 36 }, size: { ideal: 60, floor: 40 } };
  expect(defectsOf(element(0, 'title', at(362, 100), remedy))).toMatchObject([
    {
      rule: 'outside-safe-area',
      message: expect.stringContaining('12 px past the safe area'),
      advice: expect.stringContaining('36 px type fits'),
    },
  ]);
  expect(rulesOf(element(0, 'title', at(354, 100)))).toEqual([]);
  expect(rulesOf(element(0, 'image', at(0, 0)))).toEqual([]);
});

test('a price that is pushed out is not told to be shorter', () => {
  const canvas = { x: 0, y: 0, width: 600, height: 600 };
  const elements = [
    element(0, 'text', { ...canvas, height: 590 }),
    element(1, 'price', at(0, 600)),
  ];
  const slots = [{ elements: [0, 1], room: canvas, overflow: 40, margin: 0 }];
  const defects = findDefects({ canvas, safeArea: canvas, elements, slots });
  const ofPrice = defects.filter(({ element }) => element.type === 'price');
  expect(ofPrice.map(({ advice }) => advice)).toEqual(
    Array(2).fill(expect.stringContaining('Shorten the text')),
  );
});

test('text may touch a badge but not run into it', () => {
  const text = element(0, 'title', at(100, 100));
  expect(rulesOf(text, element(1, 'badge', at(100, 135)))).toEqual(['overlap']);
  expect(rulesOf(text, element(1, 'badge', at(100, 140)))).toEqual([]);
});

test('text may lie on a picture but not under it', () => {
  const picture = element(1, 'image', at(100, 100));
  expect(rulesOf(element(0, 'title', at(100, 100), { under: [1] }), picture)).toEqual(['overlap']);
  expect(rulesOf(element(0, 'title', at(100, 100)), picture)).toEqual([]);
});

test('a QR code must say its content', () => {
  const code = (decoded: string) => element(0, 'qr', at(100, 100), { text: undefined, decoded });
  expect(rulesOf(code('Coffee'))).toEqual(['unreadable-qr']);
  expect(rulesOf(code('Tea'))).toEqual([]);
});

function greys(greyAt: (x: number) => number): Pixels {
  const data = Buffer.alloc(200 * 40 * 4, 255);
  for (let pixel = 0; pixel < 200 * 40; pixel++) {
    data.fill(greyAt(pixel % 200), pixel * 4, pixel * 4 + 3);
  }
  return { data, width: 200, height: 40, scale: 1 };
}

test('white text on a photograph fails over a bright part, and not over a speck', () => {
  const text = textFacts(at(0, 0));
  const shown = greys((x) => (x % 8 < 2 ? 255 : 30));
  const brightUpTo = (end: number): Pixels => greys((x) => (x < end ? 240 : 30));
  expect(isPlainlyLegible(text, shown)).toBe(false);
  expect(readContrast(text, shown, brightUpTo(80))?.ratio).toBeLessThan(1.2);
  expect(readContrast(text, shown, brightUpTo(6))).toMatchObject({
    background: '#1e1e1e',
    isCovered: false,
  });
});

test('text that changes no pixel is covered', () => {
  const dark = greys(() => 30);
  const contrast = readContrast(textFacts(at(0, 0)), dark, dark);
  expect(rulesOf(element(0, 'title', at(100, 100), { contrast }))).toEqual(['overlap']);
});
