import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffSheets } from '../../src/probe/blame/css.ts';
import { applySplices } from '../../src/probe/blame/difference.ts';
import { diffLines } from '../../src/probe/blame/lines.ts';
import { changedLinesOf } from '../../src/probe/blame/sources.ts';
import { findAddress, findClass, findStyle } from '../../src/probe/blame/text-match.ts';

const RUNS = { seed: 7, numRuns: 300 };
const block = (prelude, content, separator) =>
  fc
    .tuple(prelude, fc.array(content, { minLength: 1, maxLength: 3 }))
    .map(([name, parts]) => `${name}{${parts.join(separator)}}`);
const declaration = fc.constantFrom('width:1px', 'width:2px', 'color:red', 'top:0!important');
const rule = block(fc.constantFrom('.a', '.b', 'p>a'), declaration, ';');
const query = block(fc.constantFrom('@media print', '@media (width>9px)'), rule, '');
const sheet = fc.array(fc.oneof(rule, query), { maxLength: 4 }).map((rules) => rules.join(''));

test('undoing every difference of a sheet leaves the declarations of the base, in order', () => {
  const flat = (css) => diffSheets('', css).map(({ context, now }) => [context, now]);
  fc.assert(
    fc.property(sheet, sheet, (base, head) => {
      const splices = diffSheets(base, head).map(({ splice }) => splice);
      expect(flat(applySplices(head, splices))).toEqual(flat(base));
    }),
    RUNS,
  );
});

test('undoing every hunk of a file gives the base', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', 'c\r\n')).map((lines) => lines.join(''));
  fc.assert(
    fc.property(text, text, (base, head) => {
      const hunks = diffLines({ url: '', path: '', clues: [], text: head }, base);
      expect(
        applySplices(
          head,
          hunks.map(({ undo }) => undo.splice),
        ),
      ).toBe(base);
    }),
    RUNS,
  );
});

test.each([
  ['the line that it left empty', 'a\n\nc\n', 2, 'on'],
  ['the line before it', 'a\nc\n', 1, 'after'],
])('puts a deletion on %s', (_, text, line, place) => {
  expect(diffLines({ url: '', path: 'p', clues: [], text }, 'a\nb\nc\n')).toMatchObject([
    { location: { line, endLine: line }, advice: `Put back what was deleted ${place} this line` },
  ]);
});

function linesOf(files) {
  const sources = Object.entries(files).map(([path, [base, head]]) => {
    const hunks = structuredPatch('', '', base, head, '', '', { context: 0 }).hunks.map((hunk) => ({
      base: { start: hunk.oldStart, count: hunk.oldLines },
      head: { start: hunk.newStart, count: hunk.newLines },
    }));
    return { path, base, head, hunks };
  });
  return changedLinesOf(sources);
}

function trace(builtBase, builtHead, files) {
  const differences = diffSheets(builtBase, builtHead);
  expect(differences).toHaveLength(1);
  const location = findStyle(differences[0], linesOf(files));
  return location && `${location.path}:${location.line}`;
}

const nested = (name, width) => `.${name} {\n  &__row {\n    width: ${width};\n  }\n}\n`;
const BUILT = ['.plans__row{width:100%}', '.plans__row{width:612px}'];

test('a nested declaration is told from the same one under another selector', () => {
  const files = {
    'hero.scss': [nested('hero', '100%'), nested('hero', '612px')],
    'plans.scss': [nested('plans', '100%'), nested('plans', '612px')],
  };
  expect(trace(...BUILT, files)).toBe('plans.scss:3');
});

test('a value is traced to the variable that changed, or to the line that now uses one', () => {
  const variables = ['$gap: 4px;\n$row: 100%;\n', '$gap: 6px;\n$row: 612px;\n'];
  expect(trace(...BUILT, { 'sizes.scss': variables })).toBe('sizes.scss:2');
  const use = [nested('plans', '100%'), nested('plans', '$wide')];
  expect(trace(...BUILT, { 'plans.scss': use })).toBe('plans.scss:3');
});

test('a declaration that @apply makes is traced to the line under its selector', () => {
  const applying = (plans, hero) =>
    `.plans__row {\n  @apply ${plans};\n}\n.hero {\n  @apply ${hero};\n}\n`;
  const files = { 'site.css': [applying('w-full', 'mt-2'), applying('w-[612px]', 'mt-3')] };
  expect(trace(...BUILT, files)).toBe('site.css:2');
});

test('a CSS module whose hash changed is still the same rule', () => {
  const files = { 'a.module.css': ['.plans {\n  top: 0;\n}\n', '.plans {\n  top: 0.50em;\n}\n'] };
  expect(trace('._plans_1x2y3_1{top:0}', '._plans_9k8j7_1{top:.5em}', files)).toBe(
    'a.module.css:2',
  );
});

test('two lines that could have made a declaration are no answer', () => {
  const twice = [nested('plans', '100%'), nested('plans', '612px')];
  expect(trace(...BUILT, { 'a.scss': twice, 'b.scss': twice })).toBeUndefined();
});

test('an address is found on the line that newly holds it, and not by a part of its name', () => {
  const lines = linesOf({
    'card.jsx': ['\n', '<img src="big-mug.png" />\n<img src="./images/mug.png?v=2" />\n'],
    'README.md': ['\n', 'See images/mug.png\n'],
  });
  expect(findAddress('/images/mug.png', lines)).toEqual({ path: 'card.jsx', line: 2, endLine: 2 });
  expect(findAddress('/images/jug.png', lines)).toBeUndefined();
});

test('a class is found in a template that goes on in the next line', () => {
  const button = (classes) => `<button className={\`${classes} \${tone} \${\n  size\n}\`}>\n`;
  const lines = linesOf({ 'Button.jsx': [button('px-6'), button('px-6 w-96')] });
  expect(findClass({ now: 'w-96' }, ['px-6', 'w-96', 'red'], lines)).toMatchObject({ line: 1 });
  expect(findClass({ now: 'w-96' }, ['px-2', 'w-96'], lines)).toBeUndefined();
});
