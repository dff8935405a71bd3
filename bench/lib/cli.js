import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaNode } from 'execa';
import { BASE_BRANCH } from './repository.js';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** `lookgate check` on every page, in a process of its own, with an empty cache so that nothing is reused. */
export async function checkAfresh(context, cwd, out) {
  const cache = await mkdtemp(join(context.scratch, 'cache-'));
  const args = ['check', '--all-pages', '--base', BASE_BRANCH, '--format', 'json', '--out', out];
  const { stdout, stderr, durationMs } = await execaNode(CLI, args, {
    cwd,
    env: { LOOKGATE_CACHE_DIR: cache },
    reject: false,
  });
  await rm(cache, { recursive: true, force: true });
  if (!stdout) throw new Error(`lookgate check gave no report:\n${stderr}`);
  return { report: JSON.parse(stdout), ms: durationMs };
}

/** The Report in `out`, from a new `lookgate check` unless one is there already. */
export async function checkInto(out, cwd, args) {
  const path = join(out, 'report.json');
  if (!existsSync(path)) {
    const { stderr } = await execaNode(CLI, ['check', ...args, '--out', out], {
      cwd,
      reject: false,
    });
    if (!existsSync(path)) throw new Error(`lookgate check left no report in ${out}:\n${stderr}`);
  }
  return JSON.parse(await readFile(path, 'utf8'));
}

export function countCheckedPages({ coverage }) {
  return coverage.filter(({ kind, state }) => kind === 'page' && state === 'checked').length;
}
