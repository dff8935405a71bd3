import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { marked } from 'marked';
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
  '<blockquote><blockquote>a</blockquote>\n\n/lookgate approve\n\n</blockquote>',
  '- <!--\n\n/lookgate approve',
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

const id = fc.stringMatching(/^[0-9a-f]{8}$/);
const wrapping = fc.constantFrom('%', '`%`', '#%', '"%"', '“%”', '‘%’', '(%)', '**%**');

test('a command gives back its ids and reason, however they are typed', () => {
  const typed = fc.record({
    ids: fc.uniqueArray(id, { minLength: 1, maxLength: 3 }),
    wrap: wrapping,
    between: fc.constantFrom(' ', ',', ', ', '\u00a0'),
    lead: fc.constantFrom(' ', ': ', ' - ', ' — '),
    before: fc.constantFrom('', 'Thanks.\r\n', '> quoted\n\n', '```\na\n```\n', '<!-- a -->\n\n'),
    after: fc.constantFrom('', '  ', '\r\nBye', '\n\n> /lookgate approve'),
  });
  const property = fc.property(typed, ({ ids, wrap, between, lead, before, after }) => {
    const list = ids.map((one) => wrap.replace('%', one)).join(between);
    const commands = parseCommands(`${before}/lookgate dismiss ${list}${lead}it is meant${after}`);
    expect(commands.map(({ name }) => name)).toEqual(['dismiss']);
    const taken = takeIds(commands[0].words);
    expect([taken.ids, reasonOf(taken.rest)]).toEqual([ids, 'it is meant']);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no command is read that the rendered comment hides or quotes', () => {
  const piece = fc.constantFrom(
    ...['\n/lookgate approve\n', '\n', '\n\n', '`', '```', '> ', '- ', '    ', 'a', '\\'],
    ...['<!--', '-->', '<pre>', '</pre>', '<blockquote>', '</blockquote>'],
  );
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const body = pieces.join('');
    const spoken = spokenText(marked.parse(body, { async: false }));
    expect(names(body).length).toBeLessThan(spoken.split('/lookgate').length);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

function spokenText(html: string): string {
  const isQuoting = (tag: string): boolean => ['blockquote', 'pre', 'code'].includes(tag);
  let [depth, spoken] = [0, ''];
  new Parser({
    onopentag(tag) {
      if (isQuoting(tag)) depth++;
    },
    onclosetag(tag) {
      if (isQuoting(tag)) depth--;
    },
    ontext(text) {
      if (depth === 0) spoken += text;
    },
  }).end(html);
  return spoken;
}
