import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSteps, parseWidths } from '../../src/cli/options.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { lookgate } from './lookgate.ts';

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const result = await lookgate(['--version'], { cwd: createFolder() });
  expect(result).toMatchObject({ exitCode: 0, stdout: version });
});

test('--help names the commands and loads no library but commander', async () => {
  const result = await lookgate(['--help'], { cwd: createFolder(), env: { NODE_DEBUG: 'esm' } });
  // The bundle names the source of each part in a comment.
  const chunks = new Set(result.stderr.match(/dist\/cli\/[\w-]+\.js/g));
  const code = [...chunks].map((path) => readFileSync(path, 'utf8')).join('');
  const loaded = (result.stderr + code).match(/(?<=node_modules\/)[\w@-]+(?=\/)/g);
  expect(result.exitCode).toBe(0);
  expect(result.stdout).toMatch(/check.*scan.*doctor.*demo/s);
  expect(new Set(loaded)).toEqual(new Set(['commander']));
});

test('options are parsed', () => {
  expect(parseWidths('640')).toEqual([640, 640]);
  expect(parseWidths('320-1400')).toEqual([320, 1400]);
  expect(parseSteps('pages, review', ['pages'])).toEqual(['pages', 'review']);
});

test.each([
  [['chekc'], 'Did you mean check?'],
  [['check', '--bsae', 'main'], 'Did you mean --base?'],
  [['check', '--format', 'xml'], 'text, json, sarif, markdown'],
  [['check', '--only', 'everything'], 'review, pages'],
  [['check', '--base', ''], 'cannot be empty'],
  [['check', '--base', 'no-such-branch'], 'no-such-branch'],
  [['check', '--out', 'index.html'], 'Choose another folder'],
  [['scan'], 'missing required argument'],
  [['scan', 'missing.html'], 'missing.html'],
  [['scan', '.', '--widths', '1400-320'], 'rising range'],
  [['scan', '.', '--height', 'tall'], 'whole number'],
])('%j is a usage error', async (args, hint) => {
  const repo = createRepo({ 'index.html': '<p>Home' });
  const { exitCode, stdout, stderr } = await lookgate(args, { cwd: repo.dir });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/^error: /);
  expect(stderr).toContain(hint);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('check outside a repository says so and writes nothing', async () => {
  const cwd = createFolder();
  const { exitCode, stderr } = await lookgate(['check'], { cwd });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^error: .*not in a git repository.*$/);
  expect(readdirSync(cwd)).toEqual([]);
});

test('a wrong config key is named with its file, line and nearest key', async () => {
  const repo = createRepo({ '.lookgate/config.yml': 'mode: gate\nfailon: error\n' });
  const { exitCode, stderr } = await lookgate(['check'], { cwd: repo.dir });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/config\.yml:2: .*failOn/);
});

test('large JSON arrives whole through a pipe, and the report lands at the root', async () => {
  const repo = createRepo({ 'js/app.js': '' });
  const names = Array.from({ length: 400 }, (_, index) => `js/part-${index}.js`);
  repo.write(Object.fromEntries(names.map((name) => [name, 'debugger;\n'])));
  const args = ['check', '--only', 'review', '--format', 'json'];
  const { exitCode, stdout } = await lookgate(args, { cwd: join(repo.dir, 'js') });
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).findings).toHaveLength(400);
  expect(`${stdout}\n`).toBe(readFileSync(join(repo.dir, '.lookgate/out/report.json'), 'utf8'));
});

test('a reader that leaves early does not change the exit code', async () => {
  const repo = createRepo({ 'app.js': '' });
  const run = lookgate(['check', '--only', 'review'], { cwd: repo.dir });
  run.stdout.destroy();
  const { exitCode, stderr } = await run;
  expect(exitCode).toBe(0);
  expect(stderr).not.toContain('EPIPE');
});

test("JSON that is no report cannot give a command to GitHub's runner either", async () => {
  const path = '##[group]a.js';
  const repo = createRepo({ [path]: '// lookgate-ignore no-debugger: why\ndebugger;\n'.repeat(2) });
  const { stdout } = await lookgate(['learn', '--format', 'json'], { cwd: repo.dir });
  expect(JSON.parse(stdout).habits[0].paths).toContain(path);
  expect(stdout).not.toContain('##[');
});
