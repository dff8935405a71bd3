import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { REFERENCES, referencesIn, refresh } from '../../scripts/docs/references.js';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';

const PAGES = globSync('docs/*.md', { cwd: PACKAGE_ROOT, absolute: true })
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }))
  .filter(({ text }) => referencesIn(text).length > 0);

test('the references say what the code says: if not, `npm run docs`', async () => {
  for (const { path, text } of PAGES) await expect(await refresh(text)).toMatchFileSnapshot(path);
});

test('each reference stands once', () => {
  const used = PAGES.flatMap(({ text }) => referencesIn(text));
  expect(used.sort()).toEqual(Object.keys(REFERENCES).sort());
});
