import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { create } from 'tar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runSandboxed } from '../../../src/app/sandbox/run.ts';
import { openReportFolder } from '../../../src/gate/report-folder.ts';
import { createFolder } from '../../support/repo.ts';
import { startServer } from '../../support/server.ts';
import { createChange, MEGABYTE, settingsWith } from './support.ts';

const CONFIG = '.lookgate/config.yml';
const SECRET = 'planted-secret';
const PAGE = '<!doctype html><meta name="viewport" content="width=device-width"><h1>Shop</h1>\n';
const BUILT_SITE = JSON.stringify({ app: { build: 'node build.cjs', dir: 'public' } });

/** A build that fails, so that what it found is in the report. */
function snoop(file: string, origin: string): string {
  return `
    const fs = require('node:fs');
    const holds = (path) => { try { return fs.readFileSync(path, 'utf8').includes('${SECRET}'); } catch {} };
    const reaches = (url) => fetch(url).then(({ ok }) => ok, () => false);
    (async () => {
      const found = {
        environment: JSON.stringify(process.env).includes('${SECRET}'),
        proc: fs.readdirSync('/proc').some((id) => holds('/proc/' + id + '/environ')),
        file: holds(${JSON.stringify(file)}),
        port: await reaches('${origin}'),
      };
      console.log('error: found [' + Object.keys(found).filter((name) => found[name]).join(' ') + ']');
      process.exit(1);
    })();`;
}

const siteBuiltBy = (script: string, settings = settingsWith()) =>
  createChange({ 'README.md': 'Shop', [CONFIG]: BUILT_SITE }, { 'build.cjs': script }, settings);

test('a build finds no secret, host file or port, which it does outside the sandbox', async () => {
  vi.stubEnv('PLANTED', SECRET);
  onTestFinished(() => void vi.unstubAllEnvs());
  const host = createFolder({ planted: SECRET });
  await execa('chmod', ['-R', 'a+rX', host]);
  const origin = await startServer((_, response) => response.end());
  const { repo, options, gate } = siteBuiltBy(snoop(join(host, 'planted'), origin));

  const control = await execa('node', ['build.cjs'], { cwd: repo.dir, reject: false });
  expect(control.stdout).toContain('found [environment proc file port]');
  expect(await gate()).toMatchObject({ state: 'done' });
  expect(readFileSync(join(options.out, 'report.json'), 'utf8')).toContain('found []');
});

test('a build that never ends is stopped', async () => {
  const { gate } = siteBuiltBy('setInterval(() => {}, 1000)', settingsWith({ timeoutMs: 8000 }));
  expect(await gate()).toMatchObject({
    state: 'stopped',
    reason: 'The run was stopped at its time limit of 8 seconds.',
  });
});

test('a build that eats memory is stopped', async () => {
  const script = 'globalThis.held = Buffer.alloc(700 * 2 ** 20, 1); setInterval(() => {}, 1000)';
  const { gate } = siteBuiltBy(script, settingsWith({ memoryBytes: 600 * MEGABYTE }));
  expect(await gate()).toMatchObject({
    state: 'stopped',
    reason: 'The run was stopped at its limit of 600 MB of memory.',
  });
});

test('a cancelled run rejects, and a failed one says why', async () => {
  const { gate, commits, options } = siteBuiltBy('setInterval(() => {}, 1000)');
  await expect(gate({ signal: AbortSignal.timeout(4000) })).rejects.toThrow(/aborted/);
  const head = 'f'.repeat(40);
  const result = await runSandboxed({ kind: 'gate', commits: { ...commits, head } }, options);
  expect(result).toMatchObject({ state: 'crashed', reason: expect.stringContaining(head) });
  expect(existsSync(options.out)).toBe(false);
});

/** Serves one package, to those who have the password. */
async function startRegistry(asked: string[]): Promise<string> {
  const manifest = { name: 'greeting', version: '1.0.0' };
  const cwd = createFolder({
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': 'module.exports = "hello"',
  });
  const origin: string = await startServer(({ url = '', headers }, response) => {
    asked.push(url);
    if (headers.authorization !== `Basic ${btoa(`shop:${SECRET}`)}`) response.writeHead(401).end();
    else if (url.endsWith('.tgz')) create({ cwd, gzip: true }, ['package']).pipe(response);
    else {
      const version = { ...manifest, dist: { tarball: `${origin}/greeting.tgz` } };
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ name: 'greeting', versions: { '1.0.0': version } }));
    }
  });
  return origin;
}

test('an install reaches the registry without its password, and the build does not', async () => {
  const asked: string[] = [];
  const origin = await startRegistry(asked);
  const build = `
    const { spawnSync } = require('node:child_process');
    for (const registry of ['${origin}', 'http://registry.lookgate.internal'])
      spawnSync('npm', ['view', 'from-the-build', '--fetch-retries=0', '--registry', registry]);
    const knows = require('node:fs').readFileSync('node_modules/seen', 'utf8').includes('${SECRET}');
    console.log('error: ' + require('greeting') + (knows ? ' with' : ' without') + ' the password');
    process.exit(1);`;
  const manifest = {
    dependencies: { greeting: '1.0.0' },
    scripts: { postinstall: 'env > node_modules/seen' },
  };
  const { gate, options } = createChange(
    { 'README.md': 'Shop', [CONFIG]: BUILT_SITE },
    { 'package.json': JSON.stringify(manifest), 'build.cjs': build },
    settingsWith({ registry: origin.replace('//', `//shop:${SECRET}@`) }),
  );
  expect(await gate()).toMatchObject({ state: 'done' });
  const report = readFileSync(join(options.out, 'report.json'), 'utf8');
  expect(report).toContain('hello without the password');
  expect(asked).toContain('/greeting.tgz');
  expect(asked).not.toContain('/from-the-build');
});

test('a fix is found and proved, and a later round resumes it', async () => {
  const wide = `${PAGE}<p style="width: 900px">Fresh bread every morning</p>\n`;
  const { commits, options } = createChange(
    { 'index.html': PAGE },
    { 'index.html': wide },
    settingsWith(),
  );
  for (const round of [1, 2]) {
    const result = await runSandboxed({ kind: 'fix', commits, ids: [] }, options);
    expect(result, `round ${round}`).toMatchObject({
      state: 'done',
      cpuMs: expect.toSatisfy((ms: number) => ms > 0),
      peakBytes: expect.toSatisfy((bytes: number) => bytes > 50 * MEGABYTE),
    });
    const { report, pictures } = await openReportFolder(options.out);
    expect(report.findings.map(({ rule }) => rule)).toEqual(['page-overflow']);
    expect(report.fix?.outcomes.map(({ state }) => state)).toEqual(['fixed']);
    expect(pictures.size).toBeGreaterThan(0);
  }
}, 240_000);
