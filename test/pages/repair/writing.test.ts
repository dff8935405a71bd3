import { expect, test } from 'vitest';
import type { Box } from '../../../src/browser/scene.ts';
import { confineRule, moveQuery } from '../../../src/pages/repair/queries.ts';
import type { Attempt, Case, Remedy } from '../../../src/pages/repair/remedy.ts';
import { soften } from '../../../src/pages/repair/soften.ts';
import { spanOf } from '../../../src/pages/repair/span.ts';
import { withEdits } from '../../../src/pages/repair/splices.ts';
import { restyled } from '../../../src/pages/repair/write-markup.ts';
import { writeRule } from '../../../src/pages/repair/write-rule.ts';
import { diffSheets, diffStyleBlocks } from '../../../src/probe/blame/css.ts';

/** All that the writers of style sheets read. The last difference is the blamed one. */
function caseOf(base: string, text: string, widths: [number, number] = [320, 630]): Case {
  const type = text.startsWith('<') ? 'Document' : 'Stylesheet';
  const file = { url: '/site', path: 'site', text, type };
  const styles = diffSheets(base, text) ?? diffStyleBlocks(base, text).differences;
  const changes = styles
    .toReversed()
    .map((style, order) => ({ ...style, file, isBlamed: order === 0 }));
  const known = { files: [file], changes, breakpoints: [576, 768, 992], range: [320, 1400] };
  return { ...known, defect: { widths: [widths] } } as unknown as Case;
}

function best(text: string, attempts: Attempt[]): string | undefined {
  const [first] = attempts.toSorted((a, b) => a.cost - b.cost);
  return first && withEdits(text, first.edits);
}

const write = (text: string, remedy: Partial<Remedy>): string | undefined =>
  best(
    text,
    writeRule({ box: {} as Box, selector: '.a', set: {}, cost: 1, ...remedy }, caseOf('', text)),
  );

test.each([
  ['.a{color:red}', '.a{color:red;min-width:0}'],
  ['.a { color: red; }', '.a { color: red; min-width: 0; }'],
  ['.a {\n    color: red;\n}', '.a {\n    color: red;\n    min-width: 0;\n}'],
  ['.a {\r\n\tcolor: red\r\n}', '.a {\n\tcolor: red;\n\tmin-width: 0\n}'],
  ['.a { min-width: 9px !important }', '.a { min-width: 0 !important }'],
  ['.b { color: red }', '.b { color: red }\n.a { min-width: 0 }'],
  [
    '@media print {\n  .a { color: red }\n}',
    '@media print {\n  .a { color: red }\n}\n.a { min-width: 0 }',
  ],
  [
    '<p>\n  <style>\n    .b {\n      color: red;\n    }\n  </style>',
    '<p>\n  <style>\n    .b {\n      color: red;\n    }\n\n    .a {\n      min-width: 0;\n    }\n  </style>',
  ],
])('a declaration is added in the idiom of %j', (text, expected) => {
  expect(write(text, { set: { 'min-width': '0' } })).toBe(expected);
});

test('a replacement stays in its place, or follows under a query', () => {
  const text = '.a { height: 9px; color: red }';
  const remedy = { set: { 'min-height': '9px' }, replaces: { property: 'height', value: '9px' } };
  expect(write(text, remedy)).toBe('.a { min-height: 9px; color: red }');
  expect(write(text, { ...remedy, widths: { to: 767 } })).toBe(
    `${text}\n@media (max-width: 767px) { .a { height: auto; min-height: 9px } }`,
  );
  expect(write('.a { color: red }', remedy)).toBeUndefined();
});

test.each([
  ['', 'max-width: 9px'],
  ['color:red', 'color:red;max-width:9px'],
  ['width: 9px; color: red;', 'max-width: 9px; color: red;'],
])('the inline style %j keeps its spacing', (style, expected) => {
  const replaces = { property: 'width', value: '9px' };
  expect(restyled(style, { set: { 'max-width': '9px' }, replaces })).toBe(expected);
});

test('a span ends at a near breakpoint of the project, or else at a round width', () => {
  const span = (first: number, last: number) => spanOf(caseOf('', '', [first, last]));
  expect(span(320, 630)).toEqual({ to: 767 });
  expect(span(800, 1003)).toEqual({ from: 768, to: 1019 });
  expect(span(320, 1400)).toBeUndefined();
});

test('a query is moved past the defect, but never so far that nothing is left of it', () => {
  const moved = (text: string, widths: [number, number]) =>
    best(text, moveQuery(caseOf('', text, widths)));
  const rule = '{ .a { width: 900px } }';
  expect(moved(`@media (min-width: 50em) ${rule}`, [800, 915])).toBe(
    `@media (min-width: 62em) ${rule}`,
  );
  expect(
    moved(`@media (min-width: 800px) and (max-width: 991px) ${rule}`, [800, 915]),
  ).toBeUndefined();
  const gap = (from: number) =>
    `@media (max-width: 899px) ${rule}\n@media (min-width: ${from}px) ${rule}`;
  expect(moved(gap(902), [900, 901])).toBe(gap(900));
});

test('a new rule is kept to the widths at which it works, if there are any', () => {
  const text = '.a { white-space: nowrap }';
  expect(best(text, confineRule(caseOf('', text)))).toBe(`@media (min-width: 768px) { ${text} }`);
  expect(confineRule(caseOf('', text, [320, 1400]))).toEqual([]);
});

test.each([
  ['width', '100vw', 'width: 100%'],
  ['min-width', '40rem', 'min-width: min(40rem, 100%)'],
  ['height', '3rem', 'min-height: 3rem'],
  ['line-height', '1.5px', 'line-height: 1.5'],
  ['font-size', '60px', 'font-size: clamp(30px, 6.1vw, 60px)'],
  ['grid-template-columns', '200px 1fr', 'grid-template-columns: minmax(0, 200px) minmax(0, 1fr)'],
  [
    'grid-template-columns',
    'repeat(3, 290px)',
    'grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 1fr))',
  ],
  ['height', 'auto', undefined],
  ['constructor', '1px', undefined],
])('%s: %s is softened to %s', (property, value, expected) => {
  expect(soften(property, value, { fullAt: [1000], fontSize: 16 })[0]?.css).toBe(expected);
});

test.each([
  ['.card', true],
  ['.card p', true],
  ['.card-list', false],
])('after a change to .card, whether a remedy for %s may be forced', (selector, isForced) => {
  const remedy = { box: {} as Box, selector, set: { color: 'black' }, cost: 1 };
  const attempts = writeRule(remedy, caseOf('', '.card { color: red }'));
  expect(JSON.stringify(attempts).includes('!important')).toBe(isForced);
});
