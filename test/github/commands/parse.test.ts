import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommands, reasonOf, takeIds } from '../../../src/github/commands/parse.ts';
import { fenced } from '../../../src/output/markdown-text.ts';

const names = (body) => parseCommands(body).map(({ name }) => name);

test.each([
  '/lookgate approve',
  '  /Lookgate   APPROVE.  ',
  '/lookgate\u00a0approve',
  'Looks right.\r\n/lookgate approve\r\nThanks',
  '> /lookgate review\n\n/lookgate approve',
  '```\n/lookgate review\n```\n/lookgate approve',
  'Use `<code>` here\n/lookgate approve',
  '/lookgate approve\n---\nSent from a phone',
  '/lookgate approve\n\nOn Monday somebody wrote:\n> /lookgate override x',
])('%j is a command', (body) => {
  expect(names(body)).toEqual(['approve']);
});

test.each([
  '> /lookgate approve',
  '> They said\n/lookgate approve',
  '```\n/lookgate approve\n```',
  '~~~sh\n/lookgate approve',
  '````\n```\n/lookgate approve\n````',
  '    /lookgate approve',
  '`/lookgate approve`',
  'Type `\n/lookgate approve\n` then',
  '- Step\n\n  ```\n  /lookgate approve\n  ```',
  '<!--\n/lookgate approve\n-->',
  'Hidden <!--\n/lookgate approve\n-->',
  '<blockquote>\n\n/lookgate approve\n\n</blockquote>',
  '<pre>\n/lookgate approve\n</pre>',
  'Shall I /lookgate approve?',
  '/lookgateapprove',
])('%j is none', (body) => {
  expect(names(body)).toEqual([]);
});

test('ids are taken as people paste them', () => {
  const { ids, rest } = takeIds(['`3F9A1C07`,', '0000000a,0000000b:', '-', 'meant', 'deadbeef']);
  expect(ids).toEqual(['3f9a1c07', '0000000a', '0000000b']);
  expect(reasonOf(rest)).toBe('meant deadbeef');
});

test('no text is a command once it is quoted or fenced', () => {
  const piece = fc.constantFrom(
    '/lookgate approve',
    '\n',
    '\n\n',
    '```',
    '~~~',
    '`',
    ' ',
    '>',
    'a',
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  const property = fc.property(text, (body) => {
    expect(names(body.replace(/^/gm, '> '))).toEqual([]);
    expect(names(fenced(body, ''))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
