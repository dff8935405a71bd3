import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/fix/edits.ts';
import { toEdits } from '../../src/fix/model/edits.ts';
import { describeSource } from '../../src/fix/model/excerpts.ts';
import type { Source } from '../../src/fix/model/sources.ts';
import type { Finding } from '../../src/report/schema.ts';

const PATH = 'css/a.css';

function findingAt(line: number, rule = 'page-overflow'): Finding {
  const location = { path: PATH, line, endLine: line };
  const words = { message: '', advice: '' };
  return {
    id: '0',
    rule,
    severity: 'error',
    status: 'new',
    ...words,
    location,
    edits: [],
    views: [],
  };
}

function sourceOf(text: string): Source {
  return { path: PATH, text, masked: text.replaceAll('hunter2', '[masked secret]'), base: '' };
}

/** The file after the replacements, or why they were refused. */
function edited(text: string, pairs: string[][], finding = findingAt(1), path = PATH): string {
  const replacements = pairs.map(([find = '', replace = '']) => ({ path, find, replace }));
  const result = toEdits(replacements, [sourceOf(text)], finding);
  return 'problem' in result ? result.problem : String(applyEdits(Buffer.from(text), result.value));
}

test('gives the text that the model meant, whatever lines it adds, changes or removes', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '  c', '', '$&'), { maxLength: 6 });
  const file = lines.map((all) => `${[...all.slice(0, 3), 'kept', ...all.slice(3)].join('\n')}\n`);
  const property = fc.property(file, file, (before, after) => {
    fc.pre(before !== after);
    expect(edited(before, [[before, after]])).toBe(after);
  });
  fc.assert(property, { seed: 10, numRuns: 1000 });
});

test('takes a quote with other white space, and keeps the indentation of the file', () => {
  const pair = ['  width: 9px;\n  color: red;', '  max-width: 9px;\n  color: red;\n  top: 0;'];
  expect(edited('a {\n\twidth: 9px;\n\tcolor: red;\n}\n', [pair])).toBe(
    'a {\n\tmax-width: 9px;\n\tcolor: red;\n\ttop: 0;\n}\n',
  );
});

test('reads a repeated quote as the one on the line of the finding, or not at all', () => {
  const text = 'top\nx\nx\n';
  const pairs = [
    ['top', 'top\nnew'],
    ['x', 'y'],
  ];
  expect(edited(text, pairs, findingAt(3))).toBe('top\nnew\nx\ny\n');
  expect(edited(text, pairs, findingAt(1))).toContain('"x" 2 times');
});

test.each(['./css/a.css', 'b/css/a.css', 'a.css', 'css\\a.css'])('knows the file as %s', (path) => {
  expect(edited('x\n', [['x', 'y']], findingAt(1), path)).toBe('y\n');
});

test('never writes a mask back, nor loses the secret behind it', () => {
  const text = 'key = "hunter2"\nnext\n';
  const moved = ['"[masked secret]"', 'env.KEY'];
  expect(edited(text, [['key', 'name']])).toContain('holds a masked secret');
  expect(edited(text, [moved])).toContain('holds a masked secret');
  expect(edited(text, [['next', 'copy = "[masked secret]"']])).toContain('would write the mask');
  expect(edited(text, [['[masked secret]"\n', '[masked secret]"\nnew\n']])).toBe(
    'key = "hunter2"\nnew\nnext\n',
  );
  expect(edited(text, [moved], findingAt(1, 'no-secret'))).toBe('key = env.KEY\nnext\n');
  expect(edited(text, [['key', 'name']], findingAt(1, 'no-secret'))).toContain('would write');
});

test('shows of a long file the lines around the finding', () => {
  const text = Array.from({ length: 20_000 }, (_, at) => `.line-${at + 1} { top: 0 }\n`).join('');
  const shown = describeSource(sourceOf(text), findingAt(9000));
  expect(shown).toContain('.line-8999 { top: 0 }\n.line-9000 { top: 0 }\n.line-9001 ');
  expect(shown.length).toBeLessThan(20_000);
});
