import { expect, test } from 'vitest';
import { changedRules, readRules } from '../../src/probe/changed-rules.ts';

const between = (base: string, head: string, elsewhere: string[] = []) =>
  changedRules([readRules(head)], [readRules(base)], (name) => elsewhere.includes(name));

test('a new colour is told from a new size, and the colour of a border reaches nothing', () => {
  const sheet = '.a{color:red}.b{background:#111 url(x.png)}.c{border:1px solid #111}.d{top:1px}';
  const next = sheet.replace('red', 'blue').replaceAll('#111', '#222').replace('top:1', 'top:2');
  expect(between(sheet, next)).toEqual({
    selectors: ['.d', '.a', '.b'],
    recoloured: ['.a', '.b'],
    restacked: [],
    restyled: ['.a', '.b', '.c', '.d'],
  });
  expect(between(sheet, sheet.replace('1px solid #111', '9px solid #222'))).toMatchObject({
    selectors: ['.c'],
    recoloured: [],
  });
});

test('a variable reaches the rules that use it, through other variables too', () => {
  const sheet = ':root{--up:1;--layer:var(--up);--idle:0}.menu{z-index:var( --layer, 0)}.x{top:0}';
  expect(between(sheet, sheet.replace('--up:1', '--up:-1'))).toEqual({
    selectors: ['.menu'],
    recoloured: [],
    restacked: ['.menu'],
    restyled: [],
  });
  expect(between(sheet, sheet.replace('--idle:0', '--idle:1')).selectors).toEqual([]);
});

test('a variable that a script or an animation may read reaches all that lies in its element', () => {
  const sheet = ':root{--gap:1px;--slide:1px}@keyframes in{to{left:var(--slide)}}';
  expect(between(sheet, sheet.replace('--gap:1', '--gap:2'), ['--gap']).selectors).toEqual([
    ':root',
  ]);
  expect(between(sheet, sheet.replace('--slide:1', '--slide:2')).selectors).toEqual([':root']);
});

test('a variable is found with a space before its colon', () => {
  const sheet = ':root { --gap : 1px } .menu { left : var(--gap) }';
  expect(between(sheet, sheet.replace('1px', '2px')).selectors).toEqual(['.menu']);
});

test('a colour is passed over only if it shows while the mouse is down, and at no other time', () => {
  const sheet = '.a:active, .b:not(:hover, :active), .c:is(:focus, :active) { color: #111 }';
  expect(between(sheet, sheet.replace('#111', '#222')).selectors).toEqual([
    '.b:not(:hover, :active)',
    '.c:is(:focus, :active)',
  ]);
});

test('a nested colour is not taken for that of its outer rule', () => {
  const sheet =
    '.tab { &[aria-selected=true] { color: #111 } } @media print { .a { color: #111 } }';
  expect(between(sheet, sheet.replaceAll('#111', '#222'))).toMatchObject({
    selectors: ['.tab', '.a'],
    recoloured: ['.a'],
  });
});

test('a large inlined picture is read', () => {
  const sheet = (letter: string): string =>
    `.logo { background: url(data:image/png;base64,${letter.repeat(500_000)}) }`;
  expect(between(sheet('A'), sheet('B')).selectors).toEqual(['.logo']);
});
