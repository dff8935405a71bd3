import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createServedReader, findServedChanges } from '../../src/site/served-changes.ts';
import { createFolder } from '../support/repo.ts';

function createSide(logo: string) {
  const folder = createFolder({ 'site/a.css': 'a', 'shared/logo.svg': logo });
  symlinkSync('../shared', join(folder, 'site/shared'));
  symlinkSync('../shared/logo.svg', join(folder, 'site/icon.svg'));
  return { folder, dir: 'site' };
}

test('a file is read through links, but only inside the checkout', () => {
  const side = createSide('logo');
  const outside = createFolder({ 'key.txt': 'key' });
  symlinkSync(outside, join(side.folder, 'site/out'));
  symlinkSync(join(outside, 'key.txt'), join(side.folder, 'site/key.txt'));
  const read = createServedReader(side);
  const textsOf = (paths: string[]): string[] => paths.map((path) => String(read(path)));
  expect(textsOf(['a.css', 'shared/logo.svg', 'icon.svg'])).toEqual(['a', 'logo', 'logo']);
  expect(textsOf(['out/key.txt', 'key.txt', 'shared', 'a.css/b', 'no/b']).join('')).toBe('');
});

test('a change behind a link is a served change', async () => {
  const changed = await findServedChanges(createSide('old'), createSide('new'));
  expect(changed.sort()).toEqual(['icon.svg', 'shared/logo.svg']);
});
