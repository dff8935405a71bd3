import { matchGlobs } from '../config/paths.ts';
import { extensionsOf, grammarOf } from './grammars.ts';
import type { Hit } from './match/hit.ts';
import { findHits } from './match/hits.ts';
import type { Example, Rule, RuleFile } from './rule-schema.ts';
import { findUnchanged } from './together.ts';

export interface ExampleFailure {
  /** As in `bad[0]`. */
  name: string;
  problem: string;
  example: string;
}

const GLOB_EXTENSIONS = /\.\{?([\w,]+)\}?$/;

/** The file that an example with no path stands for: of the first kind that the rule applies to. */
export function defaultExamplePath({ paths, language }: RuleFile): string {
  const named = paths
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => GLOB_EXTENSIONS.exec(glob)?.[1]?.split(',') ?? []);
  const known = named.filter((extension) => grammarOf(`example.${extension}`));
  if (!language) return `example.${known[0] ?? named[0] ?? 'tsx'}`;
  const allowed = extensionsOf(language);
  const fallback = allowed.includes('tsx') ? 'tsx' : allowed[0];
  return `example.${known.find((extension) => allowed.includes(extension)) ?? fallback}`;
}

export function textOf(example: Example): string {
  if (Array.isArray(example)) return example.join(', ');
  return typeof example === 'string' ? example : example.code;
}

function applyFixes(code: string, hits: Hit[]): string {
  let fixed = '';
  let done = 0;
  for (const { start, end, replacement } of hits) {
    if (replacement === undefined || start < done) continue;
    fixed += code.slice(done, start) + replacement;
    done = end;
  }
  return fixed + code.slice(done);
}

function isExcepted({ paths }: Rule, path: string): boolean {
  return !matchGlobs(['**', ...paths.filter((glob) => glob.startsWith('!'))])(path);
}

async function judge(
  rule: Rule,
  example: Example,
): Promise<{ isFlagged: boolean; fixed?: string }> {
  if (Array.isArray(example)) {
    const isTriggered = example.some(matchGlobs(rule.paths));
    return { isFlagged: isTriggered && findUnchanged(rule, example).length > 0 };
  }
  const path = typeof example === 'string' ? undefined : example.path;
  if (path && isExcepted(rule, path)) return { isFlagged: false };
  const code = textOf(example);
  const hits = await findHits(path ?? defaultExamplePath(rule), code, [rule]);
  return { isFlagged: hits.length > 0, fixed: applyFixes(code, hits) };
}

async function findProblem(
  rule: Rule,
  example: Example,
  isBad: boolean,
): Promise<string | undefined> {
  const { isFlagged, fixed } = await judge(rule, example);
  if (isFlagged !== isBad) return isBad ? 'is not flagged' : 'is flagged';
  const expected = typeof example === 'object' && 'fixed' in example ? example.fixed : undefined;
  if (expected === undefined || expected.trim() === fixed?.trim()) return undefined;
  return `is fixed to ${JSON.stringify(fixed)}, not to ${JSON.stringify(expected)}`;
}

/** The examples of a rule that do not behave as it says. A prose rule's cannot be run. */
export async function testExamples(rule: Rule): Promise<ExampleFailure[]> {
  if (rule.prose) return [];
  const failures: ExampleFailure[] = [];
  for (const kind of ['bad', 'good'] as const) {
    for (const [index, example] of rule.examples[kind].entries()) {
      const problem = await findProblem(rule, example, kind === 'bad');
      if (problem) failures.push({ name: `${kind}[${index}]`, problem, example: textOf(example) });
    }
  }
  return failures;
}
