// Each call writes to a folder of its own, so that no call overwrites another's report.

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { findProjectRoot } from '../change/repository.ts';
import { messageOf, UsageError } from '../report/errors.ts';

export const RUNS_FOLDER = '.lookgate/runs';

/** The group is when the run began, in seconds. */
const RUN_NAME = /^(\d{10})-[0-9a-f]{6}$/;
const KEPT_RUNS = 20;
const KEPT_SECONDS = 3600;

const claimed = new Set<string>();

async function removeOldRuns(runs: string, now: number): Promise<void> {
  const names = (await readdir(runs)).filter((name) => RUN_NAME.test(name)).sort();
  const old = names
    .slice(0, -KEPT_RUNS)
    .filter((name) => now - Number(RUN_NAME.exec(name)?.[1]) > KEPT_SECONDS);
  await Promise.all(old.map((name) => rm(join(runs, name), { recursive: true, force: true })));
}

async function nameNewFolder(cwd: string): Promise<string> {
  const runs = join(await findProjectRoot(cwd), RUNS_FOLDER);
  const ignore = join(runs, '.gitignore');
  const now = Math.floor(Date.now() / 1000);
  try {
    await mkdir(runs, { recursive: true });
    if (!existsSync(ignore)) await writeFile(ignore, '*\n');
    await removeOldRuns(runs, now);
  } catch (error) {
    const message = `Cannot write to ${runs} (${messageOf(error)}). Give the project's folder as cwd.`;
    throw new UsageError('out-unwritable', message, { cause: error });
  }
  return join(runs, `${now}-${randomBytes(3).toString('hex')}`);
}

/** Does `work` in the folder that the caller named, or else in a new one. */
export async function withFolder<Result>(
  cwd: string,
  named: string | undefined,
  work: (out: string) => Promise<Result>,
): Promise<Result> {
  const out = named ? resolve(cwd, named) : await nameNewFolder(cwd);
  if (claimed.has(out)) {
    const message = `Another call is writing to ${out}. Wait for it, or leave \`out\` out.`;
    throw new UsageError('out-taken', message);
  }
  claimed.add(out);
  try {
    return await work(out);
  } finally {
    claimed.delete(out);
  }
}
