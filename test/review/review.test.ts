import { expect, test } from 'vitest';
import { createRepo, type Files } from '../support/repo.ts';
import { review, reviewRepo, summary } from './engine.ts';

const PAY = 'function pay() {\n  charge();\n  debugger;\n  thank();\n}\n';
const SHIP = `function ship() {\n${'  pack();\n'.repeat(10)}}\n`;

test('reports a debugger statement in full', async () => {
  expect(await review({}, { 'js/pay.js': PAY })).toEqual({
    findings: [
      {
        id: expect.stringMatching(/^[0-9a-f]{8}$/),
        rule: 'no-debugger',
        severity: 'error',
        status: 'new',
        message: 'A debugger statement was left in the code',
        advice: 'Remove the debugger statement',
        location: { path: 'js/pay.js', line: 3, endLine: 3 },
        edits: [],
        views: [],
      },
    ],
    coverage: [{ kind: 'file', subject: 'js/pay.js', state: 'checked' }],
  });
});

test('finds the right line in every kind of file', async () => {
  const outcome = await review(
    {},
    {
      'a.cjs': '\uFEFF// 😀\r\n\r\ndebugger',
      'b.jsx': 'const b = <p>debugger</p>;\ndebugger;',
      'c.ts': 'const c = <number>b;\ndebugger;',
      'd.tsx': 'const d = <P<string> on={(): void => {\ndebugger; }} />;',
      'e.html': [
        '<p>debugger 😀</p><!-- <script>debugger</script> -->',
        '<script type="text/template">debugger</script><script src="a.js"></script>',
        '<script\n>\ndebugger;</script >',
      ].join('\n'),
      'f.vue': '<template><textarea /></template>\n<script setup lang="ts">\ndebugger\n</script>',
      'g.svelte': '<script>\ndebugger\n</script>\n{#if a < b}debugger{/if}',
      'h.test.js': "it.only('pays', () => {\n  pay();\n});",
    },
  );
  expect(outcome.findings.map(({ location }) => Object.values(location ?? {}).join(':'))).toEqual([
    'a.cjs:3:3',
    'b.jsx:2:2',
    'c.ts:2:2',
    'd.tsx:2:2',
    'e.html:5:5',
    'f.vue:3:3',
    'g.svelte:2:2',
    'h.test.js:1:1',
  ]);
});

test.each<[string, Files, string[]]>([
  ['pushed down', { 'a.js': `// top\n${PAY}${SHIP}` }, ['existing a.js:4']],
  ['moved', { 'a.js': SHIP + PAY }, ['existing a.js:15']],
  ['re-indented', { 'a.js': (PAY + SHIP).replaceAll('  ', '\t') }, ['existing a.js:3']],
  ['given CRLF', { 'a.js': (PAY + SHIP).replaceAll('\n', '\r\n') }, ['existing a.js:3']],
  ['in a renamed file', { 'a.js': null, 'b.ts': PAY + SHIP }, ['existing b.ts:3']],
  ['moved to another file', { 'a.js': SHIP, 'b.js': PAY }, ['existing b.js:3']],
  ['moved out of a deleted file', { 'a.js': null, 'b.js': PAY }, ['existing b.js:3']],
  ['copied', { 'a.js': `${PAY + SHIP}\n`, 'b.js': PAY }, ['existing a.js:3', 'new b.js:3']],
  ['joined by another', { 'a.js': `debugger;\n${PAY}${SHIP}` }, ['existing a.js:4', 'new a.js:1']],
  [
    'removed while another is added',
    { 'a.js': PAY.replace('  debugger;\n', '') + SHIP.replace('}', '  debugger;\n}') },
    ['new a.js:16'],
  ],
])('an old debugger that is %s', async (_, changes, expected) => {
  expect(summary(await review({ 'a.js': PAY + SHIP }, changes))).toEqual(expected);
});

test('code that is uncommented is new, although its line did not change', async () => {
  const outcome = await review({ 'a.js': `/*\n${PAY}*/\n` }, { 'a.js': PAY });
  expect(summary(outcome)).toEqual(['new a.js:3']);
});

test('ids tell lookalikes apart and survive a move', async () => {
  const idsOf = async (code: string): Promise<string[]> =>
    (await review({}, { 'a.js': code })).findings.map((finding) => finding.id);
  const code = `debugger; debugger;\n${PAY}`;
  const ids = await idsOf(code);
  expect(new Set(ids).size).toBe(3);
  expect(await idsOf(SHIP + code)).toEqual(ids);
});

test('the config sets a severity or turns a rule off', async () => {
  const rules = { 'no-debugger': 'warning', 'no-nan-comparison': 'off' };
  const { findings } = await review({}, { 'a.js': 'if (a === NaN) debugger;' }, { rules });
  expect(findings).toMatchObject([{ rule: 'no-debugger', severity: 'warning' }]);
});

test('a file of many chunks is reported once, with progress', async () => {
  const repo = createRepo({});
  repo.write({ 'big.js': `${'run();\n'.repeat(1200)}debugger;\n` });
  const steps: string[] = [];
  const outcome = await reviewRepo(repo, {}, ({ done, total }) => steps.push(`${done}/${total}`));
  expect(summary(outcome)).toEqual(['new big.js:1201']);
  expect(steps).toEqual(['1/3', '2/3', '3/3']);
});
