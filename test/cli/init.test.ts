import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { list } from 'tar';
import { expect, test } from 'vitest';
import { LOGIN_FORM, serverApp } from '../apps/support.ts';
import { createFolder, createRepo, type Repo } from '../support/repo.ts';
import { lookgate } from './lookgate.ts';

const ADDRESS = `example/lookgate@${'a1'.repeat(20)}`;
const TARBALL = '.github/actions/lookgate/lookgate.tgz';
const CONFIG = '.lookgate/config.yml';
const WORKFLOWS = ['-commands', '-fix', '-forks', '-learn', '-prove', ''].map(
  (name) => `.github/workflows/lookgate${name}.yml`,
);
const NO_SITE = { 'src/main.js': 'export const one = 1;\n' };
const page = (body = ''): string => `<!doctype html><title>Shop</title><h1>Shop</h1>${body}`;

const init = (cwd: string, ...args: string[]) => lookgate(['init', ...args], { cwd });
const read = (repo: Repo, path: string): string => readFileSync(join(repo.dir, path), 'utf8');

test('vendors the Action from a subfolder, and no ignore rule drops a part of it', async () => {
  const repo = createRepo({ ...NO_SITE, '.gitignore': '*.tgz\n*.sh\naction/\n' });
  const { exitCode, stdout } = await init(join(repo.dir, 'src'));
  expect(exitCode).toBe(0);
  expect(stdout).toContain('Require the status check "Lookgate"');
  expect(stdout).toContain('Allow GitHub Actions to create and approve pull requests');
  expect(stdout).not.toContain('git add --force');

  repo.commit();
  const vendored = ['.gitattributes', '.gitignore', 'action.yml', 'action/install.sh'];
  expect(repo.git('diff', '--name-only', 'HEAD~').split('\n')).toEqual([
    ...[...vendored, 'action/unpack.sh'].map((name) => `.github/actions/lookgate/${name}`),
    TARBALL,
    ...WORKFLOWS,
  ]);
  const packed: string[] = [];
  await list({ file: join(repo.dir, TARBALL), onReadEntry: ({ path }) => packed.push(path) });
  expect(packed).toEqual(
    expect.arrayContaining(['dist/cli/main.js', 'dist/runtime/lockfile.json']),
  );
  expect(packed.filter((path) => /^dist\/(app|mcp)\//.test(path))).toEqual([]);
  for (const name of ['cli/LICENSES.txt', 'runtime/lockfile.json']) {
    const text = await readFile(new URL(`../../dist/${name}`, import.meta.url), 'utf8');
    expect(text).not.toMatch(/node_modules\/(probot|bullmq|ioredis|pino|prom-client)\b/);
  }

  const other = createRepo(NO_SITE);
  await init(other.dir);
  expect(other.git('hash-object', TARBALL)).toBe(repo.git('hash-object', TARBALL));
});

test('says so when git ignores the whole folder', async () => {
  const repo = createRepo({ ...NO_SITE, '.gitignore': 'actions/\n' });
  const { stdout } = await init(repo.dir);
  expect(stdout).toMatch(/git add --force .*lookgate\.tgz/);
});

test('with an address, vendors nothing and checks nothing out for a command', async () => {
  const repo = createRepo(NO_SITE);
  await init(repo.dir, '--action', ADDRESS);
  repo.commit();
  expect(repo.git('diff', '--name-only', 'HEAD~').split('\n')).toEqual(WORKFLOWS);
  for (const path of WORKFLOWS) {
    expect(read(repo, path)).toContain(`uses: ${ADDRESS}`);
    expect(read(repo, path)).not.toContain('.github/actions');
  }
  expect(read(repo, WORKFLOWS[0])).not.toContain('actions/checkout');
});

test.each(['example/lookgate@v1', 'example/lookgate', '', `${ADDRESS}\n  run: x`])(
  'refuses the address %j',
  async (address) => {
    const repo = createRepo(NO_SITE);
    const { exitCode, stderr } = await init(repo.dir, '--action', address);
    expect(exitCode).toBe(2);
    expect(stderr).toContain('OWNER/REPO@SHA');
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

test('overwrites nothing', async () => {
  const repo = createRepo({ ...NO_SITE, [WORKFLOWS[5]]: 'name: Mine\n' });
  const { stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(stdout).toContain(`Kept  ${WORKFLOWS[5]}`);
  expect(read(repo, WORKFLOWS[5])).toBe('name: Mine\n');
  repo.commit();
  expect((await init(repo.dir, '--action', ADDRESS)).exitCode).toBe(0);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('needs a repository, but no commit', async () => {
  const dir = createFolder();
  expect((await init(dir)).exitCode).toBe(2);
  const repo = createRepo({});
  repo.git('checkout', '--quiet', '--orphan', 'empty');
  const { exitCode, stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('no commit yet');
});

test('a site that works gets no config, and only two pages are tried', async () => {
  const site = { 'index.html': page(), 'a.html': page(), 'b.html': page() };
  const repo = createRepo(site);
  const { stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(stdout).toContain('The site works: 2 pages');
  expect(existsSync(join(repo.dir, CONFIG))).toBe(false);
});

test('a site behind a login works, and init tells how to get in', async () => {
  const repo = createRepo(serverApp({ '/': '/login', '/login': LOGIN_FORM }));
  const { stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(stdout).toMatch(/The site works: 1 page.*\nBut \/ is unreachable: .*setup/);
});

test('a site that does not start is turned off', async () => {
  const repo = createRepo({ 'index.html': page('<script>location.reload()</script>') });
  const { stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(stdout).toContain('dir: public');
  expect(read(repo, CONFIG)).toMatch(/^app: off$/m);
});

test('a config is kept when its site does not start', async () => {
  const config = 'app: { dir: missing }\n';
  const repo = createRepo({ 'index.html': page(), [CONFIG]: config });
  const { exitCode, stdout } = await init(repo.dir, '--action', ADDRESS);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('The site did not start: app.dir "missing"');
  expect(stdout).toContain(`Set app: off in ${CONFIG}`);
  expect(read(repo, CONFIG)).toBe(config);
});

test("this machine's broken browser does not turn the site off", async () => {
  const repo = createRepo({ 'index.html': page() });
  const env = { LOOKGATE_BROWSER: 'false' };
  const { stdout } = await lookgate(['init', '--action', ADDRESS], { cwd: repo.dir, env });
  expect(stdout).toContain('No page was tried');
  expect(existsSync(join(repo.dir, CONFIG))).toBe(false);
});
