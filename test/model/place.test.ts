import { expect, test } from 'vitest';
import { placeQuote } from '../../src/review/model/place.ts';

const LINES = [
  'save(user);',
  'const far = 1;',
  'const above = 2;',
  '',
  'if (user.admin) {',
  '  save(user);',
  '  404 === code && log(user);',
  '  save(user);',
  '}',
  'const below = 3;',
  'const last = 4;',
];
const hunks = [{ base: { start: 5, count: 1 }, head: { start: 5, count: 5 } }];

test.each([
  ['part of a line', 'user.admin', 5, 5],
  ['other white space', 'if(user.admin){ save( user );', 5, 6],
  ['CRLF', 'if (user.admin) {\r\n  save(user);\r\n', 5, 6],
  ['diff marks', '+if (user.admin) {\n+  save(user);', 5, 6],
  ['numbers and marks', '    5 + if (user.admin) {\n    6 +   save(user);', 5, 6],
  ['a removed line', '      - if (user) {\n    5 + if (user.admin) {', 5, 5],
  ['numbers with colons', '5: if (user.admin) {', 5, 5],
  ['a mark before code that starts with a number', '+ 404 === code', 7, 7],
  ['a fence', '```js\nif (user.admin) {\n```', 5, 5],
  ['a repeat, on a changed line', 'save(user);', 6, 6],
  ['the line above, past a blank one', 'const above = 2;', 3, 3],
  ['the line below', 'const below = 3;', 10, 10],
])('places a quote with %s', (_, quote, line, endLine) => {
  for (const text of [LINES.join('\n'), `\ufeff${LINES.join('\r\n')}\r\n`]) {
    expect(placeQuote(quote, { text, hunks }, 1)).toEqual({ line, endLine });
  }
});

test.each(['remove(user);', 'const far = 1;', 'const last = 4;', '- if (user) {', '}', ' '])(
  'finds no place for "%s"',
  (quote) => {
    expect(placeQuote(quote, { text: LINES.join('\n'), hunks })).toBeUndefined();
  },
);

test('the claimed line chooses between equal repeats', () => {
  const span = placeQuote('save(user);', { text: LINES.join('\n'), hunks }, 8);
  expect(span).toEqual({ line: 8, endLine: 8 });
});

test('a removal has a place on either side, and no further', () => {
  const removal = [{ base: { start: 3, count: 1 }, head: { start: 3, count: 0 } }];
  const file = { text: 'a\nb\nc\nd\n', hunks: removal };
  const lines = ['a', 'b', 'c', 'd'].map((quote) => placeQuote(quote, file)?.line);
  expect(lines).toEqual([undefined, 2, 3, undefined]);
});
