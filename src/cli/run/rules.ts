import { type ListedRule, listRules, selectRules } from '../../gate/rule-list.ts';
import { plainLines } from '../../output/plain.ts';
import { testExamples } from '../../review/examples.ts';
import type { Rule } from '../../review/rules.ts';

interface RulesOptions {
  for?: string[];
  test?: boolean;
}

const NEEDS_MODEL = 'needs a model';

function print(text: string): void {
  console.log(plainLines(text).join('\n'));
}

function printTable(rows: string[][]): void {
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(widthOf(column)));
    print(cells.join('  ').trimEnd());
  }
}

function rowOf({ id, severity, source, message, needsModel }: ListedRule): string[] {
  return [id, severity, source, needsModel ? `${message} (${NEEDS_MODEL})` : message];
}

async function testRules(rules: Rule[]): Promise<number> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const rule of rules) {
    if (rule.prose) {
      counts.skipped += 1;
      print(`skip  ${rule.id} (${NEEDS_MODEL})`);
      continue;
    }
    const failures = await testExamples(rule);
    counts[failures.length > 0 ? 'failed' : 'passed'] += 1;
    print(`${failures.length > 0 ? 'FAIL' : 'ok  '}  ${rule.id}`);
    for (const { name, problem, example } of failures) {
      print(`      examples.${name} ${problem}:`);
      print(example.trimEnd().replace(/^/gm, '        '));
    }
  }
  print(`\n${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} need a model`);
  return counts.failed > 0 ? 1 : 0;
}

export async function runRules(options: RulesOptions): Promise<number> {
  const selection = await selectRules(process.cwd(), options.for);
  if (options.test) return testRules(selection.rules);

  const listed = await listRules(selection);
  if (listed.length === 0) print('No rule applies.');
  printTable(listed.map(rowOf));
  return 0;
}
