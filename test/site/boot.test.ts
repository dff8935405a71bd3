import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { findApps } from '../../src/site/apps.ts';
import { bootApp } from '../../src/site/boot/boot.ts';
import { chooseManager } from '../../src/site/install/manager.ts';
import { findProject } from '../../src/site/install/project.ts';
import { createFolder } from '../support/repo.ts';

const json = JSON.stringify;
const serverSaying = (expression, port = 'process.env.PORT') =>
  `require('node:http').createServer((_, response) => response.end(${expression})).listen(${port}, '127.0.0.1')`;

async function boot(files, app, side = 'head') {
  const checkout = createFolder(files);
  const [found] = await findApps(checkout, configSchema.parse({ app }));
  const running = await bootApp(found, { checkout, side });
  onTestFinished(() => running.close());
  return { ...running, checkout, text: await (await fetch(running.origin)).text() };
}

function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** A workspace whose scripts write what they do to a diary. It needs no registry. */
function workspace(diary, word) {
  const note = (what) => `echo ${what} >> ${diary}`;
  return {
    'package.json': json({
      workspaces: ['web', 'ui'],
      scripts: { preinstall: note('preinstall'), prepare: 'git config --global user.name Script' },
    }),
    '.nvmrc': '4\n',
    'ui/package.json': json({
      name: 'ui',
      version: '1.0.0',
      scripts: { build: 'cp word.js index.js' },
    }),
    'ui/word.js': `module.exports = '${word}';`,
    'web/package.json': json({
      name: 'web',
      dependencies: { ui: '*' },
      scripts: {
        build: `${note('build')} && mkdir out && node -p "require('ui')" > out/index.html`,
      },
    }),
  };
}
const WEB = { root: 'web', build: 'npm run build', dir: 'out' };

test("each side builds its own sibling packages, and nothing of the user's is written", async () => {
  const home = createFolder({ '.gitconfig': '' });
  setVariable('HOME', home);
  const diary = join(home, 'diary');
  const [base, head] = await Promise.all([
    boot(workspace(diary, 'old'), WEB, 'base'),
    boot(workspace(diary, 'new'), WEB),
  ]);
  expect([base.text, head.text]).toEqual(['old\n', 'new\n']);
  expect(readdirSync(head.checkout).sort()).toEqual(['.nvmrc', 'package.json', 'ui', 'web']);
  expect(readFileSync(join(home, '.gitconfig'), 'utf8')).toBe('');
  expect(head.notes).toEqual([expect.stringMatching(/^\.nvmrc asks for Node 4/)]);
  expect(readdirSync(join(process.env.LOOKGATE_CACHE_DIR, 'dependencies'))).toHaveLength(1);

  writeFileSync(diary, '');
  expect((await boot(workspace(diary, 'old'), WEB, 'base')).text).toBe('old\n');
  expect(readFileSync(diary, 'utf8')).toBe('');
});

test.each([
  [{ 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, 'pnpm@8'],
  [{ 'yarn.lock': '# yarn lockfile v1' }, 'yarn@1'],
  [{ 'yarn.lock': '__metadata:\n  version: 8' }, '@yarnpkg/cli-dist@4'],
  [
    { 'yarn.lock': '', 'package.json': json({ packageManager: 'pnpm@9.1.0+sha512.a' }) },
    'pnpm@9.1.0',
  ],
  [{ 'package-lock.json': '{}' }, 'npm@*'],
])('%j asks for %s', (files, wanted) => {
  const folder = createFolder({ 'package.json': '{}', ...files });
  const manager = chooseManager(findProject(folder, folder));
  expect(`${manager.package}@${manager.range}`).toBe(wanted);
});

test('a command sees only the variables that the config names', async () => {
  setVariable('DATABASE_URL', 'postgres://production');
  setVariable('API_KEY', 'open-sesame');
  const { text } = await boot(
    { 's.cjs': serverSaying('[process.env.DATABASE_URL, process.env.KEY].join()') },
    { start: 'node s.cjs', env: { KEY: '$API_KEY for $LOOKGATE_SIDE' } },
  );
  expect(text).toBe(',open-sesame for head');
});

test('prepare waits for the services, and a daemon ends with the app', async () => {
  const pidFile = join(createFolder(), 'pid');
  const app = await boot(
    {
      'db.cjs': `require('node:fs').writeFileSync('${pidFile}', String(process.pid));
        setTimeout(() => ${serverSaying("'rows'", 'process.env.PORT_DB')}, 300)`,
      'daemon.cjs': `require('node:child_process')
        .spawn('node', ['db.cjs'], { detached: true, stdio: 'ignore' }).unref()`,
      'seed.mjs': `console.log(await (await fetch('http://127.0.0.1:' + process.env.PORT_DB)).text())`,
      's.cjs': serverSaying("require('node:fs').readFileSync('seeded')"),
    },
    {
      services: [{ run: 'node daemon.cjs', ready: 'tcp://127.0.0.1:$PORT_DB' }],
      prepare: 'node seed.mjs > seeded',
      start: 'node s.cjs',
    },
  );
  expect(app.text).toBe('rows\n');
  const status = `/proc/${readFileSync(pidFile, 'utf8')}/status`;
  const isAlive = () => existsSync(status) && !/State:\s+Z/.test(readFileSync(status, 'utf8'));
  expect(isAlive()).toBe(true);
  await app.close();
  expect(isAlive()).toBe(false);
});

test.each([
  [{ start: 'sleep 60', timeout: 1 }, /never became ready.*\$PORT/s],
  [
    { start: 'echo "Error: no $KEY"; exit 3', env: { KEY: '$API_KEY' } },
    /code 3.*Error: no \*\*\*/s,
  ],
  [{ start: 'sleep 60', env: { A: '$NOT_SET_ANYWHERE' } }, /NOT_SET_ANYWHERE is not set/],
  [{ start: 'serve $API_KEY' }, /add `API_KEY: \$API_KEY` to app.env/],
  [{ build: 'true', dir: 'out' }, /left nothing to serve in out/],
])('%j fails with its cause', async (app, message) => {
  setVariable('API_KEY', 'open-sesame');
  await expect(boot({ 'a.txt': '' }, app)).rejects.toThrow(message);
});
