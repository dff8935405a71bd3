import { findHits } from './hits.ts';
import { indexLines } from './lines.ts';
import type { Rule } from './rule-schema.ts';

/** A place that breaks a rule, with what it takes to recognise it after it has moved. */
export interface Match {
  rule: Rule;
  line: number;
  endLine: number;
  /** Its first line. This and the two lines around it are stripped of white space. */
  code: string;
  before: string;
  after: string;
  /** The names of the functions and classes around it. */
  scope: string;
}

function nearestFilled(lines: string[], from: number, step: 1 | -1): string {
  let index = from + step;
  while (lines[index] === '') index += step;
  return lines[index] ?? '';
}

/** Every match of `rules` in one version of a file, from the top down. */
export async function findMatches(path: string, text: string, rules: Rule[]): Promise<Match[]> {
  const hits = await findHits(path, text, rules);
  if (hits.length === 0) return [];
  const { all, lineAt } = indexLines(text);
  const lines = all.map((line) => line.replace(/[\s;]/g, ''));
  return hits.map(({ rule, start, end, scope }) => {
    const line = lineAt(start);
    const code = lines[line - 1] ?? '';
    const [before, after] = [nearestFilled(lines, line - 1, -1), nearestFilled(lines, line - 1, 1)];
    return { rule, line, endLine: lineAt(Math.max(start, end - 1)), code, before, after, scope };
  });
}
