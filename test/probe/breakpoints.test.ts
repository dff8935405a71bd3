import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mediaEdges, scriptEdges } from '../../src/probe/breakpoints.ts';
import { planSweep } from '../../src/probe/plan.ts';

test.each([
  ['(min-width: 768px)', [768]],
  ['(max-width: 767.98px)', [768]],
  ['screen and (max-width:768px)', [769]],
  ['(min-width: 40em) and (max-width: 50rem)', [640, 801]],
  ['(width < 600px)', [600]],
  ['(500px < width <= 600px)', [601, 501]],
  ['(width: 700px)', [700, 701]],
  ['(min-height: 500px), print', []],
])('the edges of %s', (query, edges) => {
  expect(mediaEdges(query)).toEqual(edges);
});

test.each([
  ['if ($(window).width() < 480) close()', [480]],
  ['const w = innerWidth; if (w >= 700 && w <= 701) shrink()', [700, 702]],
  ['const TABLET = 900; if (window.innerWidth > TABLET) grow()', [901]],
  ['640>document.documentElement.clientWidth&&a()', [640]],
  ['if (status >= 400) fail()', []],
])('the edges of the script %s', (source, edges) => {
  expect(scriptEdges(source)).toEqual(edges);
});

test('a plan has both sides of every edge, ascending, and no long gap', () => {
  const edges = fc.array(fc.integer({ min: 321, max: 1400 }));
  const property = fc.property(edges, (styleEdges) => {
    const { widths } = planSweep({
      range: [320, 1400],
      viewports: [375],
      styleEdges,
      scriptEdges: [],
      readsWidthOnLoad: false,
    });
    const sides = styleEdges.flatMap((edge) => [edge - 1, edge]);
    expect(widths).toEqual(expect.arrayContaining([320, 375, 1400, ...sides]));
    const gaps = widths.slice(1).map((width, index) => width - widths[index]);
    expect(gaps.filter((gap) => gap < 1 || gap > 160)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
