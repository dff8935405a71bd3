import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { check } from '../../src/index.ts';
import { createFolder, createRepo } from '../support/repo.ts';

/** A linter that reports each line with "bad" in it, as an absolute address, and exits with 1. */
const LINTER = `const fs = require('fs');
const results = fs.readdirSync('src').flatMap((name) =>
  fs.readFileSync('src/' + name, 'utf8').split('\\n').flatMap((text, index) => !text.includes('bad') ? [] : [{
    ruleId: 'no-bad', level: 'error', message: { text: 'Bad word' },
    locations: [{ physicalLocation: {
      artifactLocation: { uri: require('url').pathToFileURL('src/' + name).href }, region: { startLine: index + 1 } } }],
  }]));
console.log('> lint\\n' + JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results }] }));
process.exitCode = Number(results.length > 0);`;

async function run(steps, base = {}, change = { 'a.txt': 'changed' }) {
  const repo = createRepo({ '.lookgate/config.yml': stringify({ steps }), ...base });
  repo.write(change);
  const report = await check({ cwd: repo.dir, only: ['steps'] });
  const own = report.coverage.filter(({ subject }) => steps.some(({ id }) => id === subject));
  return {
    ...report,
    repo,
    states: Object.fromEntries(own.map(({ subject, state }) => [subject, state])),
  };
}

afterEach(() => vi.unstubAllEnvs());

test("a step's SARIF counts only on lines that the change wrote", async () => {
  const moved = 'function keep() {\nbad moved\nreturn 1\n';
  const report = await run(
    [{ id: 'lint', run: 'node lint.cjs', format: 'sarif' }],
    {
      'lint.cjs': LINTER,
      'src/a b#1.js': 'bad old\nfine\n',
      'src/same.js': 'bad\n',
      'src/from.js': `${moved}one\ntwo\nthree\nfour\n`,
    },
    {
      'src/a b#1.js': 'bad old\nfine\nbad new\n',
      'src/from.js': 'one\ntwo\nthree\nfour\n',
      'src/to.js': moved,
    },
  );
  expect(report.verdict).toBe('fail');
  expect(report.findings).toMatchObject([
    { rule: 'lint/no-bad', status: 'new', location: { path: 'src/a b#1.js', line: 3 } },
    { status: 'existing', location: { path: 'src/to.js', line: 2 } },
  ]);
});

test('steps run after what they need, in one copy, and only for their paths', async () => {
  const report = await run([
    { id: 'use', run: 'test -f made && grep -q changed a.txt', needs: ['make'] },
    { id: 'make', run: 'touch made', paths: ['package.json'] },
    { id: 'docs', run: 'exit 1', paths: ['docs/**'] },
  ]);
  expect(report.states).toEqual({ make: 'checked', use: 'checked', docs: 'skipped' });
  expect(report.verdict).toBe('pass');
  expect(existsSync(join(report.repo.dir, 'made'))).toBe(false);
});

test('a failing command blocks with its output, and what needs it does not run', async () => {
  const report = await run([
    { id: 'unit', run: 'echo 2 tests failed; exit 3' },
    { id: 'after', run: 'true', needs: ['unit'] },
  ]);
  expect(report.findings).toMatchObject([
    { rule: 'unit', message: expect.stringContaining('2 tests failed') },
  ]);
  expect(report.states).toEqual({ unit: 'checked', after: 'failed' });
});

test.each([
  ['is not there', { run: 'no-such-linter' }],
  ['prints no SARIF', { run: 'echo oops', format: 'sarif' }],
  [
    'crashes with no results',
    { run: `echo '{"runs":[{"tool":{"driver":{}},"results":[]}]}'; exit 2`, format: 'sarif' },
  ],
])('a step that %s makes the run incomplete', async (_, step) => {
  expect((await run([{ id: 'lint', ...step }])).verdict).toBe('incomplete');
});

test('a step past its time limit fails, and what it started ends too', async () => {
  const pidFile = join(createFolder(), 'pid');
  const report = await run([
    { id: 'slow', run: `sleep 600 & echo $! > ${pidFile}; wait`, timeout: 2 },
  ]);
  expect(report.verdict).toBe('incomplete');
  const status = `/proc/${readFileSync(pidFile, 'utf8').trim()}/status`;
  await expect
    .poll(() => !existsSync(status) || /zombie/.test(readFileSync(status, 'utf8')))
    .toBe(true);
});

test('a step sees only the variables that it names, and their values stay out of the report', async () => {
  vi.stubEnv('DEPLOY_KEY', 'deploy-value');
  vi.stubEnv('LINT_LICENCE', 'licence-value');
  const report = await run([
    { id: 'env', run: 'echo "[$DEPLOY_KEY] [$LINT_LICENCE]"; exit 1', env: ['LINT_LICENCE'] },
  ]);
  expect(report.findings[0].message).toContain('[] [[masked]]');
});

test("a step finds the user's installed packages, and cannot remove them by installing", async () => {
  const report = await run(
    [{ id: 'lint', run: `rm -rf node_modules/ && node -e "require('tool')"` }],
    { '.gitignore': 'node_modules', 'node_modules/tool/index.js': '' },
  );
  expect(report.verdict).toBe('pass');
  expect(existsSync(join(report.repo.dir, 'node_modules/tool/index.js'))).toBe(true);
});

test.each([
  [
    [
      { id: 'a', run: 'x', needs: ['b'] },
      { id: 'b', run: 'x', needs: ['a'] },
    ],
    /config.yml:4: .*a → b → a/,
  ],
  [[{ id: 'a', run: 'x', needs: ['instal'] }], /no step "instal"/],
  [[{ id: 'pages', run: 'x' }], /step "pages" already/],
])('wrong steps are a config error: %j', async (steps, message) => {
  await expect(run(steps)).rejects.toThrow(message);
});

test('SARIF from a subfolder is placed, and a reformatted line stays old', async () => {
  const relative = LINTER.replace(
    "require('url').pathToFileURL('src/' + name).href",
    "'src/' + name",
  );
  const report = await run(
    [{ id: 'lint', run: 'cd web && node lint.cjs', format: 'sarif' }],
    { 'web/lint.cjs': relative, 'web/src/a.js': "\nbad('x')\n\n" },
    { 'web/src/a.js': '\n  bad("x");\n\nbad(2)\n' },
  );
  expect(report.findings).toMatchObject([
    { status: 'new', location: { path: 'web/src/a.js', line: 4 } },
    { status: 'existing', location: { line: 2 } },
  ]);
});

test("a step finds a workspace's own packages, and cannot empty them", async () => {
  const tool = 'app/node_modules/@shop/tool/index.js';
  const report = await run(
    [{ id: 'unit', run: `cd app && node -e "require('@shop/tool')" && rm -rf node_modules/*` }],
    { '.gitignore': 'node_modules', 'app/package.json': '{}', [tool]: '' },
  );
  expect(report.verdict).toBe('pass');
  expect(existsSync(join(report.repo.dir, tool))).toBe(true);
});
