import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readJsonText, withoutJsonComments } from '../../src/config/json.ts';
import { parseUnchecked } from '../../src/config/yaml.ts';

const word = fc.constantFrom(
  'a',
  '//',
  '/* b */',
  'https://a.example',
  ',]',
  '"',
  '#',
  'é😀',
  '\n',
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.integer(),
    fc.array(tie('value'), { maxLength: 4 }),
    tie('object'),
  ),
  object: fc.dictionary(word, tie('value'), { noNullPrototype: true, maxKeys: 3 }),
}));
const comment = fc.constantFrom('', ' // "a": [1,', '/* } */', ' /*\n😀 */');

test('comments and trailing commas change no value, and move none', () => {
  const property = fc.property(fc.array(value), comment, (data, remark) => {
    const text = JSON.stringify(data, null, '\t')
      .replace(/\n(?=\t*[\]}])/g, ',\n')
      .replaceAll('\n', `${remark}\r\n`);
    expect(readJsonText(text).data).toEqual(data);
    expect(parseUnchecked(text, 'a.json').data).toEqual(data);
    expect(withoutJsonComments(text)).toHaveLength(text.length);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('brackets in comments are no nesting', () => {
  expect(parseUnchecked(`[${'1, // [\n'.repeat(200)}]`, 'a.json').data).toHaveLength(200);
});

test('endless brackets are a mistake, not a crash', () => {
  expect(readJsonText('['.repeat(100_000)).mistake).toMatchObject({ offset: 0 });
});
