import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheFolder } from '../../src/sandbox/cache.ts';
import { createRepo, type Files } from '../support/repo.ts';
import { review, reviewRepo, ruleFile, summary } from './engine.ts';

const TOKEN = `ghp_${'m7Rw'.repeat(9)}`;
const OTHER_TOKEN = `ghp_${'t2Kd'.repeat(9)}`;

function cacheFiles(): string[] {
  const names = readdirSync(cacheFolder(), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.json')).map((name) => join(cacheFolder(), name));
}

test('odd names and contents give the right file and line', async () => {
  const names = [
    'a b.js',
    'it\'s "x".js',
    '[id]/(a).js',
    '日本語/é.js',
    '-a.js',
    'a\nb.js',
    'a\\b.js',
    '!a.js',
  ];
  const code = '\uFEFF/*\r\ndiff --git a/0 b/0\r\n@@ -1 +1 @@\r\n+++ b/x 😀\r\n*/\r\ndebugger';
  const repo = createRepo(Object.fromEntries(names.map((name) => [name, `${code};\r\n`])));
  repo.git('config', 'diff.noprefix', 'true');
  repo.git('config', 'diff.context', '9');
  repo.git('config', 'color.ui', 'always');
  repo.write(Object.fromEntries(names.map((name) => [name, `${code};\r\nrun();\r\ndebugger`])));
  const expected = names.flatMap((name) => [`existing ${name}:6`, `new ${name}:8`]);
  expect(summary(await reviewRepo(repo)).sort()).toEqual(expected.sort());
});

test.each<[object, string, string]>([
  [{ pattern: 'print($$$)', paths: ['**/*.py'] }, 'a.py', '# print(é)\nprint(1)'],
  [{ pattern: 'panic($A)', paths: ['**/*.go'] }, 'a.go', 'package a // 😀\nfunc a() { panic(1) }'],
  [
    { pattern: 'System.exit($A)', language: 'java' },
    'A.java',
    'class A {\nvoid a() { System.exit(1); } }',
  ],
  [{ pattern: '$A.unwrap()', paths: ['**/*.rs'] }, 'a.rs', 'fn a() {\n b().unwrap(); }'],
  [{ ast: { rule: { kind: 'important' } }, language: 'css' }, 'a.css', 'a {\ntop: 0 !important }'],
  [
    { ast: { rule: { kind: 'important' } }, language: 'css' },
    'a.vue',
    '<style>\na { top: 0 !important }</style>',
  ],
  [
    { pattern: '<marquee>$$$</marquee>', language: 'html' },
    'a.html',
    '<p>😀</p>\n<marquee>a</marquee>',
  ],
  [{ ast: { rule: { any: [{ kind: 'as_expression' }, { kind: 'regex' }] } } }, 'a.js', 'a;\n/b/;'],
  [{ regex: 'BEGIN\\s+END$', paths: ['**/*.sql'] }, 'a.sql', '-- 😀\r\nBEGIN\r\nEND\r\n'],
  [{ regex: '(?i)first\\n(?P<AT>second)', paths: ['*.txt'] }, 'a.txt', 'First\nSecond'],
  [{ regex: 'todo', language: 'javascript' }, 'a.html', '<p>todo</p><script>\n// todo</script>'],
])("a project's rule %j finds its line in %s", async (rule, path, code) => {
  expect(summary(await review(ruleFile(rule), { [path]: code }))).toEqual([`new ${path}:2`]);
});

test.each([
  [{ pattern: 'log($$$ALL)', fix: '$log.info($$$ALL)' }, '  é(); $log.info(a, b); c();'],
  [
    { regex: 'log\\((\\w), (?P<second>\\w)(x)?', fix: 'log($second, $1$3' },
    '  é(); log(b, a); c();',
  ],
  [{ regex: ' log.*?;', fix: '' }, '  é(); c();'],
])('the fix of %j is an edit of whole lines', async (rule, replacement) => {
  const { findings } = await review(ruleFile(rule), {
    'a.js': '// 😀\r\n  é(); log(a, b); c();\r\n',
  });
  expect(findings).toMatchObject([
    {
      message: 'It hurts',
      advice: 'It hurts. Badly.',
      edits: [{ path: 'a.js', line: 2, endLine: 2, replacement }],
    },
  ]);
});

test.each([
  ['\ndebugger; // lookgate-ignore no-debugger: a demo', 'dismissed'],
  ['  /* lookgate-ignore ours, no-debugger: a demo */\ndebugger;', 'dismissed'],
  ['\ndebugger; // lookgate-ignore no-debugger', 'new'],
  ['\ndebugger; /* lookgate-ignore no-debugger: */', 'new'],
  ['\n/* lookgate-ignore no-debugger: */ debugger;', 'new'],
  ['\ndebugger; // lookgate-ignore no-debugger-2: another rule', 'new'],
  ['run(); // lookgate-ignore no-debugger: for this line\ndebugger;', 'new'],
])('%j is %s', async (code, status) => {
  expect(summary(await review({}, { 'a.js': code }))).toEqual([`${status} a.js:2`]);
});

test.each<[Files, string[]]>([
  [{ 'db/a.sql': 'one\ntwo\n' }, ['new db/a.sql:2']],
  [{ 'db/a.sql': 'two', 'migrations/1.sql': 'two' }, []],
  [{ 'db/a.sql': 'two', 'migrations/README': 'two' }, ['new db/a.sql:1']],
  [{ 'db/a.sql': '-- lookgate-ignore ours: only a comment\none\n' }, ['dismissed db/a.sql:1']],
  [{ 'db/a.sql': null }, ['new undefined:undefined']],
  [{ 'other.sql': 'two' }, []],
])('files that change together: %j', async (changes, expected) => {
  const examples = { bad: [['db/a.sql']], good: [['a']] };
  const rule = ruleFile({ paths: ['db'], together: ['migrations', '!**/README'], examples });
  expect(summary(await review({ ...rule, 'db/a.sql': 'one\n' }, changes))).toEqual(expected);
});

test('onlyIf keeps a rule to the files that match it', async () => {
  const rule = ruleFile({ pattern: 'exec($A)', onlyIf: 'from .shell' });
  const outcome = await review(rule, {
    'a.js': 'exec(a);',
    'b.js': "import exec from 'shell';\nexec(a);",
  });
  expect(summary(outcome)).toEqual(['new b.js:2']);
});

test('a secret is found in every kind of text file', async () => {
  const outcome = await review(
    { 'vendor/a.js': 'a' },
    {
      '.env': Buffer.from(`\uFEFFA=1\r\nB=${TOKEN}\r\n`, 'utf16le'),
      'a.min.js': `${'run();'.repeat(1000)}'${TOKEN}'`,
      'a.png': TOKEN,
      'vendor/a.js': `'${TOKEN}'`,
      'yarn.lock': TOKEN,
    },
  );
  expect(summary(outcome).sort()).toEqual([
    'new .env:2',
    'new a.min.js:1',
    'new a.png:1',
    'new vendor/a.js:1',
    'new yarn.lock:1',
  ]);
});

test.each<[string, Files, string[]]>([
  ['moved', { 'a.js': 'run();', 'b.txt': `\n${TOKEN}` }, ['existing b.txt:2']],
  ['replaced', { 'a.js': `key = '${OTHER_TOKEN}';` }, ['new a.js:1']],
])('a secret that is %s', async (_, changes, expected) => {
  expect(summary(await review({ 'a.js': `key = '${TOKEN}';` }, changes))).toEqual(expected);
});

test("a secret's text reaches neither a finding nor the cache", async () => {
  const rule = ruleFile({ pattern: 'log($A)', fix: 'info($A)' });
  const outcome = await review(rule, { 'a.js': `log('${TOKEN}');\ndebugger;` });
  expect(outcome.findings.map(({ rule }) => rule).sort()).toEqual([
    'no-debugger',
    'no-secret',
    'ours',
  ]);
  const stored = cacheFiles().map((path) => readFileSync(path, 'utf8'));
  expect(stored).toHaveLength(1);
  expect(JSON.stringify([outcome, stored])).not.toContain(TOKEN.slice(4, 16));
});

test('a second run reviews only the files and rules that changed', async () => {
  const repo = createRepo(ruleFile({ pattern: 'one()' }));
  const stamps = (): string[] =>
    cacheFiles().map((path) => `${path} ${statSync(path, { bigint: true }).ino}`);
  repo.write({ 'a.js': 'debugger;\ntwo();', 'b.js': 'run();' });
  const first = await reviewRepo(repo);
  const stored = stamps();

  repo.write({ 'b.js': 'walk();' });
  expect(await reviewRepo(repo)).toEqual(first);
  expect(stamps()).toEqual(expect.arrayContaining(stored));
  expect(stamps()).toHaveLength(stored.length + 1);

  repo.write(ruleFile({ pattern: 'two()', paths: ['*.js'] }));
  expect(summary(await reviewRepo(repo))).toEqual(['new a.js:1', 'new a.js:2']);
});
