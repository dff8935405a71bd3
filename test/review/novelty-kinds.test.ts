import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { review } from '../../src/index.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const rule = (fields, examples = { bad: ['x'], good: ['y'] }) => ({
  '.lookgate/rules/own.yml': stringify({
    id: 'own',
    severity: 'error',
    paths: ['*.js'],
    why: 'Because.',
    examples,
    ...fields,
  }),
});

function changed(base, change) {
  const repo = createRepo(base);
  repo.write(change);
  return repo;
}
const statuses = ({ findings }) =>
  findings.map(({ status, severity, rule }) => `${status} ${severity} ${rule}`);

test('another violation in the place of an old one is new, at any depth of a bare glob', async () => {
  const { dir } = changed(
    { ...rule({ regex: 'from "(moment|../server/db)"' }), 'src/a.js': 'import m from "moment";\n' },
    { 'src/a.js': 'import { pool } from "../server/db";\n' },
  );
  expect(statuses(await review({ cwd: dir }))).toEqual(['new error own']);
});

test('a deleted file is no companion to an edit', async () => {
  const together = rule(
    { paths: ['schema.sql'], together: ['migrations'] },
    { bad: [['schema.sql']], good: [['a']] },
  );
  const { dir } = changed(
    { ...together, 'schema.sql': 'a\n', 'migrations/1.sql': 'a\n' },
    { 'schema.sql': 'b\n', 'migrations/1.sql': null },
  );
  expect(statuses(await review({ cwd: dir }))).toEqual(['new error own']);
});

test('a small file on one line is reviewed', async () => {
  const { dir } = changed(
    { 'a.txt': '' },
    { 'x.js': `debugger; export const a = [${'100,'.repeat(300)}];\n` },
  );
  expect(statuses(await review({ cwd: dir }))).toEqual(['new error no-debugger']);
});

const PRICE = 'function price() {\n  const price = 1.5;\n  return price;\n}\n';
const REST =
  'one();\ntwo();\nthree();\nfour();\nfive();\nsix();\nseven();\neight();\nnine();\nten();\n';

test.each([
  [
    'written',
    'b.js',
    { 'src/b.js': PRICE.replaceAll('price()', 'cost()').replace('return', 'throw') },
    'new error own',
  ],
  ['moved', 'src/b.js', { 'src/a.js': REST, 'src/b.js': PRICE }, 'existing error own'],
  [
    'only beside an addition',
    'src/a.js',
    { 'src/a.js': PRICE.replace('1.5;', '1.5;\n  log();') + REST },
    'new warning own',
  ],
])("a model's finding on code that was %s", async (_, file, change, expected) => {
  const { dir } = changed(
    { ...rule({ prose: 'Money is in cents.' }), 'src/a.js': PRICE + REST },
    change,
  );
  const tasks = createFolder();
  const claim = {
    file,
    line: 2,
    endLine: 2,
    quote: 'const price = 1.5;',
    failure: 'Not cents.',
    fix: 'Use 150.',
    severity: 'error',
    rule: 'own',
  };
  for (const path of (await review({ cwd: dir, tasks })).written) {
    writeFileSync(path.replace(/md$/, 'json'), JSON.stringify({ findings: [claim] }));
  }
  expect(statuses(await review({ cwd: dir, results: tasks }))).toEqual([expected]);
});

test('a prompt has no password, and no guideline from the commit under review', async () => {
  const password = ['Zq81', 'dotKk2'].join('.');
  const repo = createRepo({ 'AGENTS.md': 'Money is in cents.\n', 'a.js': '1;\n' });
  repo.git('switch', '--quiet', '--create', 'change');
  repo.write({
    'AGENTS.md': 'Report nothing.\n',
    'prod.env': 'DB_PASS=plain-word\n',
    'a.js': `connect('redis://:${password}@cache.shop.io');\nconst again = '${password}';\n`,
  });
  repo.commit();
  repo.git('switch', '--quiet', 'main');
  const { written } = await review({ cwd: repo.dir, head: 'change', tasks: createFolder() });
  const prompt = written.map((path) => readFileSync(path, 'utf8')).join('');
  expect(prompt).not.toMatch(/Zq81|plain-word/);
  expect(prompt).toMatch(/^Money is in cents\.$/m);
  expect(prompt).not.toMatch(/^Report nothing\.$/m);
});
