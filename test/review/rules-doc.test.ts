import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadBuiltInRules } from '../../src/review/rules.ts';

test('docs/rules.md lists every built-in rule as it is, and no other', async () => {
  const page = await readFile(new URL('../../docs/rules.md', import.meta.url), 'utf8');
  const listed = page.split('\n').filter((line) => line.startsWith('| `no-'));
  const expected = (await loadBuiltInRules()).map(
    ({ id, severity, message, fix }) =>
      `| \`${id}\` | ${severity} | ${message} |${fix ? ' yes' : ''} |`,
  );
  expect(listed.sort()).toEqual(expected.sort());
});
