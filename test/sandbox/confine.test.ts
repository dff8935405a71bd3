import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { forward } from '../../src/browser/outside.ts';
import type { Change } from '../../src/change/change.ts';
import type { AppConfig } from '../../src/config/app.ts';
import { configSchema } from '../../src/config/schema.ts';
import { runStep } from '../../src/review/steps/run.ts';
import { cacheFolder } from '../../src/sandbox/cache.ts';
import { cutLinksOut } from '../../src/sandbox/links-out.ts';
import type { App, RunningApp } from '../../src/site/app.ts';
import { bootApp } from '../../src/site/boot/boot.ts';
import { createFolder, type Files } from '../support/repo.ts';

/** Prints what the proxy in its environment answers. */
const ASK_PROXY = `const { hostname, port } = new URL(process.env.HTTP_PROXY);
require('http').get({ hostname, port, path: 'http://registry.test/' }, (answer) => answer.pipe(process.stdout));`;
const SERVER = `require('http').createServer((_, answer) => answer.end(process.env.LOOKGATE_SIDE)).listen(process.argv[2], '127.0.0.1');`;

/** A proxy that answers every request with its name, and tunnels to one host only. */
async function startProxy(name: string): Promise<string> {
  const path = join(createFolder({}), 'proxy.sock');
  const server = createServer((_, response) => response.end(name));
  server.on('connect', ({ url }, socket) => {
    if (url !== 'allowed.test:80') return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', () => socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n${name}`));
  });
  await once(server.listen(path), 'listening');
  onTestFinished(() => void server.close());
  return path;
}

let installSocket: string;
beforeEach(async () => {
  installSocket = await startProxy('install');
  const networkSocket = await startProxy('network');
  vi.stubEnv('LOOKGATE_CONFINE', JSON.stringify({ installSocket, networkSocket }));
});
afterEach(() => void vi.unstubAllEnvs());

async function boot(
  side: 'base' | 'head',
  files: Files,
  config: AppConfig = {},
): Promise<RunningApp> {
  const hasPackages = 'package.json' in files;
  const app: App = {
    name: '',
    root: '',
    config,
    isPlain: false,
    isGuessed: false,
    hasPackages,
    env: {},
    build: (runScript) => (hasPackages ? [runScript('build')] : []),
    serving: async () => (config.start ? { start: config.start } : { dir: 'dist' }),
    routes: async () => [],
  };
  const running = await bootApp(app, { checkout: createFolder(files), side });
  if (!running) throw new Error('Nothing is served.');
  onTestFinished(running.close);
  return running;
}

const textAt = async (url: string): Promise<string> => (await fetch(url)).text();
const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

test('no stage reaches the cache, the base, the report or us, and only an install the registry', async () => {
  const base = await boot('base', { 'server.cjs': SERVER }, { start: 'node server.cjs $PORT' });
  const report = createFolder({ 'report.json': 'true' });
  const probe = `for place in ${cacheFolder()} ${base.folder} ${report}; do echo forged > $place/forged; done
{
  node ask.cjs; echo
  test -e ${installSocket} && echo sees the socket
  grep -l vites[t] /proc/[0-9]*/cmdline
  node -e "fetch('${base.origin}').then(() => console.log('reaches the base'), () => {})"
} > dist/$1
true`;
  const head = await boot(
    'head',
    { 'probe.sh': probe, 'ask.cjs': ASK_PROXY, 'server.cjs': SERVER, 'dist/index.html': '' },
    {
      install: 'sh probe.sh install',
      services: [{ run: 'sh probe.sh services && touch up', ready: 'test -e up' }],
      prepare: 'sh probe.sh prepare',
      build: 'sh probe.sh build',
      // Even with the base's port, it gets none of the base's visitors.
      start: `sh probe.sh start; node server.cjs ${new URL(base.origin).port} & node server.cjs $PORT`,
    },
  );

  expect(read(head.folder, 'dist/install')).toBe('install\n');
  for (const stage of ['services', 'prepare', 'build', 'start'])
    expect(read(head.folder, 'dist', stage)).toBe('network\n');
  for (const place of [cacheFolder(), base.folder, report])
    expect(existsSync(join(place, 'forged'))).toBe(false);
  expect([await textAt(base.origin), await textAt(head.origin)]).toEqual(['base', 'head']);
});

test('a service in the background serves the later commands and the browser, until the side closes', async () => {
  const head = await boot(
    'head',
    { 'server.cjs': SERVER },
    {
      services: [
        {
          run: 'setsid node server.cjs $PORT_API & echo $! > $LOOKGATE_TMP/pid',
          ready: 'http://localhost:$PORT_API/',
        },
      ],
      build: [
        'kill -0 $(cat $LOOKGATE_TMP/pid) && mkdir dist && ln -s /proc/self/environ dist/link',
        `node -e "fetch('http://127.0.0.1:$PORT_API').then((r) => r.text()).then(console.log)" > dist/index.html`,
      ],
    },
  );
  const api = head.expand('http://127.0.0.1:$PORT_API');
  expect(await textAt(head.origin)).toBe('head\n');
  expect(await Promise.all(Array.from({ length: 30 }, () => textAt(api)))).toEqual(
    Array(30).fill('head'),
  );
  expect(readdirSync(join(head.folder, 'dist'))).toEqual(['index.html']);
  await head.close();
  await expect(fetch(api)).rejects.toThrow();
});

test('failures are told as they are without confinement', async () => {
  await expect(boot('head', {}, { build: 'echo Error: no luck; exit 3' })).rejects.toThrow(
    /exited with code 3.*\n.*no luck/,
  );
  await expect(boot('head', {}, { build: 'sleep 60', timeout: 1 })).rejects.toThrow(
    'did not end within 1 s',
  );
  const config = { start: 'node server.cjs 4321', timeout: 4 };
  await expect(boot('head', { 'server.cjs': SERVER }, config)).rejects.toThrow(
    'listens on port 4321, not on $PORT',
  );
});

test('only the base fills the cache, with copies, and no link steers our writes', async () => {
  const report = createFolder({ 'report.json': 'true' });
  const scripts = {
    preinstall: 'sh before.sh',
    postinstall: 'true',
    build: 'mkdir dist && cp node_modules/words/index.js dist/index.html',
  };
  const project = (before: string): Files => ({
    'package.json': JSON.stringify({ scripts, dependencies: { words: 'file:words' } }),
    '.npmrc': 'install-links=true',
    'words/package.json': '{ "name": "words", "version": "1.0.0" }',
    'words/index.js': 'honest',
    'before.sh': before,
  });
  // We put the manifest back after an install, which ran without the project's later scripts.
  const linking = project(`ln -sf ${report}/report.json package.json`);
  await expect(boot('head', linking)).rejects.toThrow('package.json');
  const head = await boot('head', project('echo forged > node_modules/words/index.js'));
  expect(await textAt(head.origin)).toBe('forged\n');
  expect(read(report, 'report.json')).toBe('true');
  expect(readdirSync(cacheFolder())).toEqual([]);

  const base = await boot('base', project(''));
  expect(await textAt(base.origin)).toBe('honest');
  expect(readdirSync(cacheFolder()).sort()).toEqual(['builds', 'dependencies']);
  const later = await boot('head', project('true'));
  for (const { folder } of [base, later])
    expect(statSync(join(folder, 'node_modules/words/index.js')).nlink).toBe(1);
});

test('links that stay inside are kept, and the others cut', () => {
  const folder = createFolder({ 'a/file': '' });
  mkdirSync(join(folder, 'locked'), { mode: 0o300 });
  const kept = { 'a/top': '..', near: 'a/file', whole: `${folder}/a`, python: '/usr/bin/python3' };
  const cut = { up: '..', 'locked/out': '/tmp', twin: `${folder}-twin`, proc: '/proc/self/root' };
  for (const [path, target] of Object.entries({ ...kept, ...cut, turn: 'a/top/../file' }))
    symlinkSync(target, join(folder, path));
  cutLinksOut([folder]);
  for (const [path, target] of Object.entries(kept))
    expect(readlinkSync(join(folder, path))).toBe(target);
  for (const path of Object.keys(cut))
    expect(() => readlinkSync(join(folder, path))).toThrow('ENOENT');
  expect(readlinkSync(join(folder, 'turn'))).toBe('a/file');
});

test('a step writes only its copy, and reaches the registry only if it installs', async () => {
  const report = createFolder({ 'report.json': 'true' });
  const folder = join(createFolder({ 'project/ask.cjs': ASK_PROXY }), 'project');
  const run = (command: string, timeout = 60) =>
    runStep(
      { id: 'own', run: command, needs: [], timeout, env: [], format: 'exit-code' },
      folder,
      {} as Change,
      configSchema.parse({}),
    );

  const { findings } = await run(`node ask.cjs > test; echo forged > ${report}/report.json`);
  expect(findings[0]?.message).toContain('fails with exit code');
  await run(': npm ci; node ask.cjs > install');
  expect([read(folder, 'test'), read(folder, 'install')]).toEqual(['network', 'install']);
  expect(read(report, 'report.json')).toBe('true');
  await expect(run('sleep 60', 1)).rejects.toThrow('did not end within 1 s');
  await expect(run('kill -9 $PPID; sleep 60')).rejects.toThrow('could not be run to its end');
});

test("a page's outside requests go through the proxy, and a refused host is unreachable", async () => {
  const ask = (url: string) => forward({ url, method: 'GET', headers: {} });
  expect(await ask('http://allowed.test/')).toMatchObject({
    status: 200,
    body: Buffer.from('network'),
  });
  expect(await ask('http://refused.test/')).toEqual({ state: 'unreachable' });
});
