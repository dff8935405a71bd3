import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import type { AppConfig } from '../../../src/config/app.ts';
import type { App, BootStage, RunningApp } from '../../../src/site/app.ts';
import { bootApp } from '../../../src/site/boot/boot.ts';
import { findCompilerError } from '../../../src/site/boot/compiler-error.ts';
import { isListening } from '../../../src/site/boot/readiness.ts';
import { createVariables } from '../../../src/site/boot/variables.ts';
import { createFolder, type Files } from '../../support/repo.ts';

afterEach(() => void vi.unstubAllEnvs());

const SERVER = {
  'server.cjs': `require('http').createServer((_, response) => response.end(JSON.stringify(process.env))).listen(process.argv[2], '127.0.0.1');`,
};
const BUILD = `const fs = require('fs'); fs.mkdirSync('dist'); fs.writeFileSync('dist/index.html', require('words'));`;

async function boot(
  files: Files,
  config: AppConfig = {},
): Promise<RunningApp & { stages: BootStage[]; checkout: string }> {
  const { root = '', start } = config;
  const hasPackages = 'package.json' in files;
  const app: App = {
    name: '',
    root,
    config,
    isPlain: false,
    isGuessed: false,
    hasPackages,
    env: {},
    build: (runScript) => (hasPackages ? [runScript('build')] : []),
    serving: async () => (start ? { start } : { dir: join(root, 'dist') }),
    routes: async () => [],
  };
  const checkout = createFolder(files);
  const stages: BootStage[] = [];
  const running = await bootApp(app, {
    checkout,
    side: 'head',
    onStage: (stage) => stages.push(stage),
  });
  if (!running) throw new Error('Nothing is served.');
  onTestFinished(running.close);
  return { ...running, stages, checkout };
}

async function home({ origin }: RunningApp): Promise<string> {
  return (await fetch(origin)).text();
}

/** An app with one packed dependency, which counts its installs in a file. */
function packedApp(scripts: Record<string, string> = {}): { files: Files; installs(): number } {
  const dir = createFolder({ 'package/index.js': 'module.exports = "packed";', count: '' });
  const count = join(dir, 'count');
  const manifest = {
    name: 'words',
    version: '1.0.0',
    scripts: { postinstall: `printf x >> ${count}` },
  };
  writeFileSync(join(dir, 'package/package.json'), JSON.stringify(manifest));
  execaSync('tar', ['czf', 'words.tgz', 'package'], { cwd: dir });
  const files = {
    'package.json': JSON.stringify({
      scripts: { build: 'node build.cjs', ...scripts },
      dependencies: { words: 'file:words.tgz' },
    }),
    'words.tgz': readFileSync(join(dir, 'words.tgz')),
    'build.cjs': BUILD,
  };
  return { files, installs: () => readFileSync(count, 'utf8').length };
}

test('two sides install once, and a build is reused', async () => {
  const { files, installs } = packedApp();
  const sides = await Promise.all([boot(files), boot({ ...files, 'more.txt': '' })]);
  expect(await Promise.all(sides.map(home))).toEqual(['packed', 'packed']);
  expect(installs()).toBe(1);
  expect(readdirSync(sides[0].checkout).sort()).toEqual(Object.keys(files).sort());

  const again = await boot(files);
  expect([again.stages, await home(again)]).toEqual([[], 'packed']);
  expect((await boot(files, { env: { MODE: 'other' } })).stages).toContain('build');
});

test("the project's own script runs on each side, and edits that side alone", async () => {
  const { files, installs } = packedApp({
    postinstall: 'cat patch >> node_modules/words/index.js',
  });
  const patched = (word: string): Promise<string> =>
    boot({ ...files, patch: `module.exports += " ${word}";` }).then(home);
  expect(await Promise.all([patched('one'), patched('two')])).toEqual(['packed one', 'packed two']);
  expect(installs()).toBe(1);
});

test('a build that writes through to the cache spoils no later run', async () => {
  const { files } = packedApp();
  await boot({
    ...files,
    'build.cjs': `${BUILD} fs.appendFileSync(require.resolve('words'), 'module.exports = "spoilt"');`,
  });
  expect(await home(await boot(files))).toBe('packed');
});

test('each side of a workspace builds its own sibling first', async () => {
  const workspace = (word: string): Files => ({
    'package.json': JSON.stringify({ workspaces: ['packages/*'] }),
    'packages/web/package.json': JSON.stringify({
      name: 'web',
      scripts: { build: 'node build.cjs' },
      dependencies: { words: '*' },
    }),
    'packages/web/build.cjs': BUILD,
    'packages/words/package.json': JSON.stringify({
      name: 'words',
      version: '1.0.0',
      scripts: { build: 'cp source.js index.js' },
    }),
    'packages/words/source.js': `module.exports = "${word}";`,
  });
  const sides = ['one', 'two'].map((word) =>
    boot(workspace(word), { root: 'packages/web' }).then(home),
  );
  expect(await Promise.all(sides)).toEqual(['one', 'two']);
});

test("a sibling's error is not put on the app's file of the same name", async () => {
  const build = 'echo "index.ts(1,1): error TS2322: Wrong."; exit 1';
  const files = {
    'package.json': JSON.stringify({ workspaces: ['web', 'ui'] }),
    'web/package.json': JSON.stringify({ name: 'web', dependencies: { ui: '*' } }),
    'web/index.ts': 'a',
    'ui/package.json': JSON.stringify({ name: 'ui', version: '1.0.0', scripts: { build } }),
    'ui/index.ts': 'b',
  };
  const { log } = await boot(files, { root: 'web' }).catch((error) => error);
  expect(findCompilerError(log, createFolder(files), 'web').location?.path).toBe('ui/index.ts');
});

test('a stale lockfile and another Node are notes', async () => {
  const lock = JSON.stringify({ lockfileVersion: 3, packages: { '': {} } });
  const { notes } = await boot({ ...packedApp().files, 'package-lock.json': lock, '.nvmrc': 'v8' });
  expect(notes).toEqual([
    expect.stringContaining('.nvmrc asks for Node 8'),
    expect.stringContaining('installed loosely'),
  ]);
});

test('a server gets the configured variables, and no others of the caller', async () => {
  vi.stubEnv('GIVEN', 'given-value');
  vi.stubEnv('WITHHELD', 'withheld-value');
  const env = { NAME: '$GIVEN/$LOOKGATE_SIDE' };
  const seen = await home(await boot(SERVER, { start: 'node server.cjs $PORT', env }));
  expect(JSON.parse(seen).NAME).toBe('given-value/head');
  expect(seen).not.toContain('withheld-value');
});

test("a failure shows neither the caller's values nor the copy's path", async () => {
  vi.stubEnv('TOKEN', 'very-secret');
  const config = { build: 'echo "Error: $TOKEN in $PWD/a.js"; exit 3', env: { TOKEN: '$TOKEN' } };
  await expect(boot(SERVER, config)).rejects.toMatchObject({
    stage: 'build',
    log: 'Error: *** in ./a.js\n',
  });
});

test.each<[AppConfig, string]>([
  [{ build: 'echo $NO_SUCH_NAME' }, 'NO_SUCH_NAME is not set'],
  [{ env: { KEY: '$NO_SUCH_NAME' } }, 'NO_SUCH_NAME is not set'],
  [{ build: 'sleep 60', timeout: 1 }, 'did not end within 1 s'],
  [{ build: 'true' }, 'nothing to serve'],
  [{ start: 'exit 2' }, 'exited with code 2'],
  [{ start: 'sleep 60', timeout: 1 }, 'nothing listened on $PORT'],
  [{ services: [{ run: 'exit 4', ready: 'false' }] }, 'exited with code 4'],
])('%j fails clearly', async (config, words) => {
  await expect(boot(SERVER, config)).rejects.toThrow(words);
});

test.runIf(process.platform === 'linux')(
  'closing ends a service that became a daemon',
  async () => {
    const running = await boot(SERVER, {
      services: [
        { run: 'setsid --fork node server.cjs $PORT_API', ready: 'http://127.0.0.1:$PORT_API/' },
      ],
      start: 'node server.cjs $PORT',
    });
    const ports = ['$PORT', '$PORT_API'].map((name) => Number(running.expand(name)));
    const listening = (): Promise<boolean[]> =>
      Promise.all(ports.map((port) => isListening('127.0.0.1', port)));
    expect([await listening(), running.failure()]).toEqual([[true, true], undefined]);
    await running.close();
    expect([await listening(), existsSync(running.folder)]).toEqual([[false, false], false]);
  },
);

test('values have defaults, and may hold a dollar sign', async () => {
  const { expand } = await createVariables({ side: 'base', env: { A: '$B!', B: 5 } });
  expect(expand(`$A \${NO_SUCH_NAME:-$LOOKGATE_SIDE} $$A`)).toBe('5! base $A');
});

test("an install script does not write the user's git config", async () => {
  const userHome = createFolder({ '.gitconfig': '' });
  vi.stubEnv('HOME', userHome);
  const prepare = 'git config --global user.name Script && git config core.hooksPath .hooks';
  await boot(packedApp({ prepare }).files);
  expect(readFileSync(join(userHome, '.gitconfig'), 'utf8')).toBe('');
});
