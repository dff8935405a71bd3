import { describe, expect, test } from 'vitest';
import { combineEdits } from '../../src/fix/combine.ts';
import { applyEdits } from '../../src/fix/edits.ts';
import type { Edit } from '../../src/report/schema.ts';

const edit = (line: number, replacement: string, endLine = line): Edit => ({
  path: 'a.css',
  line,
  endLine,
  replacement,
});

describe('applyEdits', () => {
  test.each([
    ['line feeds', 'a\nb\nc\n', [edit(2, 'x\ny')], 'a\nx\ny\nc\n'],
    ['carriage returns', 'a\r\nb\r\nc\r\n', [edit(2, 'x\ny')], 'a\r\nx\r\ny\r\nc\r\n'],
    ['mixed ends', 'a\nb\r\nc\n', [edit(2, 'x\ny', 3)], 'a\nx\r\ny\n'],
    ['no last line end', 'a\r\nb', [edit(2, 'x\ny')], 'a\r\nx\r\ny'],
    ['one return, if the edit has it too', 'a\r\nb\r\n', [edit(1, 'x\r')], 'x\r\nb\r\n'],
    ['a BOM', '\uFEFFa\nb\n', [edit(1, 'x')], '\uFEFFx\nb\n'],
    ['one BOM, if the edit has it too', '\uFEFFa\n', [edit(1, '\uFEFFx')], '\uFEFFx\n'],
    ['the lines of the head', 'a\nb\nc\n', [edit(3, 'z'), edit(1, '')], 'b\nz\n'],
  ])('keeps %s', (_, text, edits, expected) => {
    expect(applyEdits(Buffer.from(text), edits).toString()).toBe(expected);
  });

  test('keeps UTF-16', () => {
    const encode = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');
    expect(applyEdits(encode('é\r\nb\r\n'), [edit(2, 'ü')])).toEqual(encode('é\r\nü\r\n'));
  });

  test('keeps the bytes of another encoding, on an edited line too', () => {
    const bytes = Buffer.from('/* é */\na /* ü ß */\n', 'latin1');
    const replacement = bytes.toString().split('\n')[1]?.replace('a', 'x') ?? '';
    const fixed = applyEdits(bytes, [edit(2, replacement)]);
    expect(fixed.toString('latin1')).toBe('/* é */\nx /* ü ß */\n');
    expect(() => applyEdits(bytes, [edit(2, '→')])).toThrow('is not in UTF-8');
  });

  test.each([
    [[edit(3, 'x')], 'a.css has no lines 3 to 3: it has 2'],
    [[edit(2, 'x', 1)], 'has no lines 2 to 1'],
    [[edit(1, 'x', 2), edit(2, 'y')], 'two edits change line 2 of a.css'],
  ])('refuses %j', (edits, message) => {
    expect(() => applyEdits(Buffer.from('a\nb\n'), edits)).toThrow(message);
  });
});

describe('combineEdits', () => {
  const text = '.a { width: 600px; color: #ccc; }\n.b {}\n';
  const narrow = edit(1, '.a { max-width: 600px; color: #ccc; }');

  test('joins edits of different words on one line, and takes equal ones once', () => {
    const dark = edit(1, '.a { width: 600px; color: #555; }\n.b {}', 2);
    expect(combineEdits(text, [narrow, dark, { ...narrow }])).toEqual([
      edit(1, '.a { max-width: 600px; color: #555; }\n.b {}', 2),
    ]);
  });

  test('refuses two edits of the same word', () => {
    const other = edit(1, '.a { min-width: 600px; color: #ccc; }');
    expect(() => combineEdits(text, [narrow, other])).toThrow('the same words at a.css:1');
  });
});
