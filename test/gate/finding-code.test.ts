import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/gate/check.ts';
import { addCode, onDisk } from '../../src/gate/finding-code.ts';
import { finding } from '../output/reports.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

test('a check gives each finding its lines, and no file of the report holds a secret', async () => {
  const repo = createRepo({ 'app.js': 'start();\n' });
  repo.write({ 'app.js': `start();\nconst token = '${TOKEN}';\ndebugger;\n` });
  const out = createFolder();
  const { findings } = await check({ cwd: repo.dir, base: 'HEAD', only: ['review'], out });
  const masked = "const token = '[masked secret]';";
  expect(Object.fromEntries(findings.map(({ rule, code }) => [rule, code]))).toEqual({
    'no-debugger': { line: 1, lines: ['start();', masked, 'debugger;'] },
    'no-secret': { line: 2, lines: [masked] },
  });
  const html = readFileSync(join(out, 'report.html'), 'utf8');
  expect(html + readFileSync(join(out, 'report.json'), 'utf8')).not.toContain(TOKEN);
  expect(html).not.toContain(repo.dir);
});

test('leaves out what may be secret or cannot be read, and cuts what is long', async () => {
  const dir = createFolder({
    'a.js': 'one\r\nkey = hunter2\r\n',
    '.env.local': 'PIN=1234\n',
    'a.bin': 'a\0b',
    'a.min.js': 'x'.repeat(5000),
  });
  const at = (path: string, line: number, rule = 'lint') =>
    finding({ rule, location: { path, line, endLine: line } });
  const findings = [
    ...[at('a.js', 1), at('a.js', 2, 'gitleaks/generic'), at('a.min.js', 1)],
    ...[at('a.js', 3), at('.env.local', 1), at('a.bin', 1), at('gone.js', 1)],
  ];
  await addCode(findings, onDisk(dir));
  expect(findings.map(({ code }) => code?.lines)).toEqual([
    ['one', '[masked secret]'],
    ['[masked secret]'],
    [`${'x'.repeat(199)}…`],
    ...Array(4).fill(undefined),
  ]);
});

test.each([
  ['const password = "Zk3v Q9xL";', 'const password = "[masked secret]";'],
  ["{ apiKey: '9f8e7d6c', id: 'shopper' }", "{ apiKey: '[masked secret]', id: 'shopper' }"],
  ['"CLIENT_SECRET": "9f8e7d6c",', '"CLIENT_SECRET": "[masked secret]",'],
  ["let token: string = '9f8e7d6c';", "let token: string = '[masked secret]';"],
  ["send('eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2ln');", "send('[masked secret]');"],
  ['const password = readPassword();', 'const password = readPassword();'],
  ['<input type="password" name="current">', '<input type="password" name="current">'],
])('shows %s as %s', async (written, shown) => {
  const found = finding({ rule: 'lint', location: { path: 'a.js', line: 1, endLine: 1 } });
  await addCode([found], onDisk(createFolder({ 'a.js': written })));
  expect(found.code?.lines).toEqual([shown]);
});
