import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { onTestFinished } from 'vitest';

/** Contents by path. `null` deletes. */
export type Files = Record<string, string | Buffer | null>;

export interface Repo {
  dir: string;
  /** Runs git in the repository and returns what it printed. */
  git(...args: string[]): string;
  write(files: Files): void;
  /** Commits everything and returns the commit's id. */
  commit(message?: string): string;
}

const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** Runs git apart from the machine's config and from any repository that runs the tests. */
export function runGit(cwd: string, ...args: string[]): string {
  return execaSync('git', args, { cwd, env: GIT_ENV, extendEnv: false }).stdout;
}

export function writeFiles(dir: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const target = join(dir, path);
    if (content === null) {
      rmSync(target, { recursive: true });
      continue;
    }
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
}

/** A temporary folder that is removed when the test ends. */
export function createFolder(files: Files = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'test-lookgate-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  writeFiles(dir, files);
  return dir;
}

/** A repository with `files` committed on `main`, removed when the test ends. */
export function createRepo(files: Record<string, string | Buffer>): Repo {
  const dir = createFolder(files);
  const git = (...args: string[]): string => runGit(dir, ...args);
  const commit = (message = 'Change'): string => {
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--initial-branch=main');
  commit('Start');
  return { dir, git, commit, write: (changes) => writeFiles(dir, changes) };
}
