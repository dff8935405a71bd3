import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { createScratch } from '../../src/sandbox/scratch.ts';
import { createFolder, writeFiles } from '../support/repo.ts';

test('remove deletes the folder with its contents', async () => {
  const scratch = await createScratch();
  writeFiles(scratch.dir, { 'a/b.txt': 'text' });
  expect(basename(scratch.dir)).toMatch(/^lookgate-/);
  await scratch.remove();
  expect(existsSync(scratch.dir)).toBe(false);
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s removes the folder', async (signal) => {
  const outfile = join(createFolder(), 'holder.mjs');
  const contents = `
    import { createScratch } from '../../src/sandbox/scratch.ts';
    console.log((await createScratch()).dir);
    setInterval(() => {}, 1000);`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });

  const holder = execaNode(outfile, { reject: false });
  const dir = String(await once(holder.stdout, 'data')).trim();
  expect(existsSync(dir)).toBe(true);
  holder.kill(signal);
  expect((await holder).signal).toBe(signal);
  expect(existsSync(dir)).toBe(false);
});
