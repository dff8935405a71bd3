import { relative, resolve, sep } from 'node:path';
import { findRepositoryRoot } from '../change/repository.ts';
import { loadConfig } from '../config/load.ts';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { plainLines } from '../output/plain.ts';
import { loadProjectGuidelines } from '../review/context/guidelines.ts';
import { testExamples } from '../review/examples.ts';
import { loadRules, type Rule } from '../review/rules.ts';

interface RulesOptions {
  for?: string[];
  test?: boolean;
}

/** Tells whether something that applies to certain paths was asked for. */
type Filter = (appliesTo: (path: string) => boolean) => boolean;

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

function rowOf(rule: Rule, config: Config): string[] {
  const { id, severity, own, prose, message } = rule;
  const about = prose ? `${message} (${NEEDS_MODEL})` : message;
  return [id, config.rules[id] ?? severity, own ? 'project' : 'built-in', about];
}

async function listGuidelines(root: string, config: Config, isWanted: Filter): Promise<string[][]> {
  const guidelines = await loadProjectGuidelines(root);
  return guidelines
    .filter(({ appliesTo }) => isWanted(appliesTo))
    .map(({ id, severity, source }) => {
      return [id, config.rules[id] ?? severity, 'guideline', `${source} (${NEEDS_MODEL})`];
    });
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
  const repository = await findRepositoryRoot(process.cwd());
  const root = repository ?? process.cwd();
  const [all, config] = await Promise.all([loadRules(root), loadConfig(root)]);
  const isIgnored = matchGlobs(config.ignore);
  const paths = options.for
    ?.map((path) => relative(root, resolve(path)).split(sep).join('/'))
    .filter((path) => !isIgnored(path));
  const isWanted: Filter = (appliesTo) => paths?.some(appliesTo) ?? true;
  const rules = all.filter((rule) => isWanted(matchGlobs(rule.paths)));
  if (options.test) return testRules(rules);

  const guidelines = repository ? await listGuidelines(root, config, isWanted) : [];
  const rows = [...rules.map((rule) => rowOf(rule, config)), ...guidelines];
  const shown = paths ? rows.filter(([, severity]) => severity !== 'off') : rows;
  if (shown.length === 0) print('No rule applies.');
  printTable(shown);
  return 0;
}
