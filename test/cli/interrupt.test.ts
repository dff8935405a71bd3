import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder, createRepo, type Repo } from '../support/repo.ts';
import { lookgate } from './lookgate.ts';

/** A server that never answers, so that a page which asks it is certain to be mid-load. */
async function stalledScript(): Promise<{ url: string; requested: Promise<unknown> }> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/stalled.js`, requested: once(server, 'request') };
}

/** The browser's profile lies in the temporary folder, so its command line names that folder. */
function processesUsing(folder: string): string[] {
  const { stdout } = execaSync('ps', ['-A', '-ww', '-o', 'args=']);
  return stdout.split('\n').filter((line) => line.includes(folder));
}

function stateOf(repo: Repo) {
  return {
    status: repo.git('--no-optional-locks', 'status', '--porcelain', '--untracked-files=all'),
    index: readFileSync(join(repo.dir, '.git/index')),
    refs: repo.git('for-each-ref'),
    worktrees: repo.git('worktree', 'list'),
  };
}

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const)('%s mid-render leaves nothing behind', async (signal, exitCode) => {
  const script = await stalledScript();
  const repo = createRepo({ 'index.html': '<!doctype html><p>Home</p>' });
  repo.write({ 'index.html': `<!doctype html><p>Home</p><script src="${script.url}"></script>` });
  const before = stateOf(repo);
  const temporary = createFolder();

  const run = lookgate(['check'], { cwd: repo.dir, env: { TMPDIR: temporary } });
  await Promise.race([script.requested, run]);
  expect(processesUsing(temporary)).not.toEqual([]);
  run.kill(signal);

  expect(await run).toMatchObject({ exitCode, stdout: '' });
  await expect.poll(() => processesUsing(temporary), { timeout: 30_000 }).toEqual([]);
  expect(readdirSync(temporary)).toEqual([]);
  expect(stateOf(repo)).toEqual(before);
});

test('a signal leaves no folder behind once Playwright drives a tab', async () => {
  const script = await stalledScript();
  const cwd = createFolder({
    'index.html': `<!doctype html><button onclick="import('${script.url}')">More</button>`,
  });
  const temporary = createFolder();

  const click = ['--action', '{type: click, text: More}'];
  const run = lookgate(['inspect', 'index.html', ...click], { cwd, env: { TMPDIR: temporary } });
  await Promise.race([script.requested, run]);
  run.kill('SIGINT');

  expect(await run).toMatchObject({ exitCode: 130 });
  await expect.poll(() => processesUsing(temporary), { timeout: 30_000 }).toEqual([]);
  expect(readdirSync(temporary)).toEqual([]);
});
