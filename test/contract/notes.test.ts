import { expect, test } from 'vitest';
import { loadNotes, notesFor } from '../../src/contract/notes.ts';
import { isPolicyFile } from '../../src/gate/policy/files.ts';
import { createFolder } from '../support/repo.ts';

const PATH = '.lookgate/notes/a.yml';
const load = (text: string) => loadNotes(createFolder({ [PATH]: text }));

test.each([
  ['/cart', '/cart.html?step=2', true],
  ['cart/', '/cart', true],
  ['/cart', '/carts', false],
  ['/', '/index.html', true],
  ['/', '/cart', false],
  ['/docs/**', '/docs/a/b', true],
  ['/docs/*', '/docs/a/b', false],
  ['/orders/:id', '/orders/7', true],
  ['/orders/:id', '/orders/7/edit', false],
  ['/orders/[id]/edit', '/orders/7/edit', true],
  ['/docs/[...slug]', '/docs/a/b', true],
  ['/#/users/:id', '/#/users/3', true],
])('a note on %s for the page %s: %s', (pattern, route, applies) => {
  const note = { routes: [pattern], selectors: [], quirks: [], steps: [] };
  expect(notesFor([note], [route])).toHaveLength(Number(applies));
});

test.each([
  ['selectors:\n  a: #menu\n', 3, 'Put quotes around it'],
  ['selectors:\n  a: nav #menu\n', 3, 'Put quotes around it'],
  ['selectors:\n  a: [data-testid=a]\n', 3, 'Put quotes around it'],
  ['selectors:\n  a: "ul >"\n', 3, 'is not a selector'],
  ['steps:\n  a:\n    - type: tap\n', 4, 'type'],
  ['steps:\n  a:\n    - type: click\n      selector: nav #menu\n', 5, 'Put quotes around it'],
  ['steps:\n  a: click\n', 3, 'must be a list of actions'],
])('leaves out only the wrong entry of %j', async (text, line, problem) => {
  const { notes, mistakes } = await load(`quirks: Slow\n${text}`);
  expect(notes).toEqual([{ routes: [], selectors: [], quirks: ['Slow'], steps: [] }]);
  expect(mistakes).toMatchObject([{ path: PATH, line, problem: expect.stringContaining(problem) }]);
});

test.each(['version: 2', 'quirks: [', '- a', 'route: https://example.com/'])(
  'reads nothing of a note with %j',
  async (text) => {
    expect(await load(text)).toMatchObject({ notes: [], mistakes: [{ path: PATH, line: 1 }] });
  },
);

test('takes a version in quotes', async () => {
  expect(await load('version: "1"\nquirks: Slow')).toMatchObject({
    notes: [{ quirks: ['Slow'] }],
    mistakes: [],
  });
});

test('a note is no policy', () => {
  expect(isPolicyFile(PATH)).toBe(false);
});
