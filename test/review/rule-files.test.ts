import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ruleJsonSchema } from '../../src/review/rule-schema.ts';
import { loadRules, toProseRule } from '../../src/review/rules.ts';
import { createFolder } from '../support/repo.ts';
import { ruleFile } from './engine.ts';

const START = 'id: ours\nseverity: error\npaths: [src]\nwhy: It hurts.\n';
const EXAMPLES = '\nexamples: { bad: [a], good: [b] }\n';

test.each([
  ['patern: a()', '5: unknown key "patern". Did you mean "pattern"?'],
  ['pattern: "a()', 'not valid YAML'],
  ['pattern: log($A', '5: pattern: its brackets do not pair up.'],
  ['pattern: a(); b()', '5: pattern: not valid as Tsx'],
  ['ast: { rule: { kind: nonsense } }', '5: ast: not valid as Tsx'],
  ['ast: { kind: call_expression }', '5: unknown key "kind" in ast.'],
  ['regex: a(?=b)', '5: regex: error parsing regexp'],
  ['regex: a\nonlyIf: (', '6: onlyIf: error parsing regexp'],
  ['regex: a\nprose: b', '6: a rule has regex or prose, not both.'],
  ['prose: a\nfix: b', '6: fix goes only with pattern, ast or regex.'],
  ['together: [a]', '6: an example for together is a list of changed paths'],
  ['regex: a\nlanguage: pyton', 'Did you mean "python"?'],
  ['', '1: the rule needs one of: pattern, ast, regex, together, prose.'],
])('explains %j', async (keys, message) => {
  const root = createFolder({ '.lookgate/rules/a.yml': START + keys + EXAMPLES });
  const error = await loadRules(root).catch((caught) => caught);
  expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
  expect(error.message).toMatch(/^\.lookgate\/rules\/a\.yml:\d+: /);
});

test('two rules cannot share an id', async () => {
  const text = `${START}regex: a${EXAMPLES}`;
  const root = createFolder({ '.lookgate/rules/a.yml': text, '.lookgate/rules/db/b.yaml': text });
  await expect(loadRules(root)).rejects.toThrow(
    '.lookgate/rules/db/b.yaml:1: .lookgate/rules/a.yml has the id "ours" too.',
  );
});

test("a project's rule replaces the built-in one with its id", async () => {
  const rules = await loadRules(createFolder(ruleFile({ prose: 'Never stop.' }, 'no-debugger')));
  expect(rules.filter(({ id }) => id === 'no-debugger').map(toProseRule)).toEqual([
    {
      id: 'no-debugger',
      severity: 'error',
      own: true,
      text: 'Never stop.\n\nWhy: It hurts. Badly.\n\nThis breaks the rule:\nbad\n\nThis keeps it:\ngood',
    },
  ]);
});

test('the JSON Schema is current (npm run schema writes it)', () => {
  const written = readFileSync(new URL('../../schema/rule.schema.json', import.meta.url), 'utf8');
  expect(JSON.parse(written)).toEqual(ruleJsonSchema());
});
