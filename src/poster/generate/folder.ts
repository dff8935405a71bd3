import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../report/errors.ts';

const IGNORE = '# Written by lookgate generate, whose next run empties this folder.\n*\n';

/** Gives an empty `generated/` in the report's folder. One that is not ours is left as it is. */
export async function prepareGeneratedFolder(out: string): Promise<string> {
  const folder = join(out, 'generated');
  const ignorePath = join(folder, '.gitignore');
  const exists = await lstat(folder).then(Boolean, () => false);
  if (exists && (await readFile(ignorePath, 'utf8').catch(() => '')) !== IGNORE) {
    throw new UsageError(
      'out-taken',
      `${folder} is not Lookgate's and would be overwritten. Choose another folder with --out.`,
    );
  }
  // Else a run that fails would seem to have made the last run's poster.
  if (existsSync(join(folder, 'poster.json')))
    await rm(join(out, 'posters/poster.png'), { force: true });
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await writeFile(ignorePath, IGNORE);
  return folder;
}
