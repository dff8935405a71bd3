import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { UsageError } from '../../report/errors.ts';
import { PACKAGE_ROOT } from '../../report/package-root.ts';

const SHOP = join(PACKAGE_ROOT, 'examples/shop');
const BAD_CHANGE = join(PACKAGE_ROOT, 'examples/shop-change.patch');

export const DEMO_BASE = 'main';
export const DEMO_COMMIT = 'Enlarge the product cards and tidy the basket';

/** None of the user's git settings apply: no hooks, signing, templates, ignores or GIT_DIR. */
function gitEnvironment(home: string): Record<string, string | undefined> {
  return {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Lookgate demo',
    GIT_AUTHOR_EMAIL: 'demo@example.com',
    GIT_COMMITTER_NAME: 'Lookgate demo',
    GIT_COMMITTER_EMAIL: 'demo@example.com',
  };
}

/** Makes the empty folder `dir` a repository: the shop on `main`, and a bad change on a branch. */
export async function createDemoRepository(dir: string): Promise<void> {
  const options = { cwd: dir, env: gitEnvironment(dir), extendEnv: false };
  const git = (...args: string[]) => execa('git', args, options);

  await git('--version').catch((cause) => {
    throw new UsageError('git-missing', 'The demo needs git. Install it and run again.', { cause });
  });
  await cp(SHOP, dir, { recursive: true });
  await git('init', `--initial-branch=${DEMO_BASE}`);
  await git('add', '--all');
  await git('commit', '--message', 'Open the shop');
  await git('switch', '--create', 'larger-cards');
  // A checkout on Windows may have changed the line endings.
  await git('apply', '--ignore-whitespace', BAD_CHANGE);
  await git('commit', '--all', '--message', DEMO_COMMIT);
}
