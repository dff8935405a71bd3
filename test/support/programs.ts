import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import which from 'which';

export type Program = 'bwrap' | 'redis-server' | 'weed';

/** Where scripts/test-programs.sh puts what the machine lacks. */
const FOLDER = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'lookgate-test-tools',
  'bin',
);

/** Lets the tests, and the product under them, find the programs by name. */
export function addProgramsToPath(): void {
  process.env.PATH = `${process.env.PATH}${delimiter}${FOLDER}`;
}

export function programPath(program: Program): string {
  const path = which.sync(program, { nothrow: true });
  if (!path) throw new Error(`This test needs ${program}. Get it: bash scripts/test-programs.sh`);
  return path;
}
