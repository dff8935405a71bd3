import { parseAsync, type SgNode } from '@ast-grep/napi';
import type { Rule } from './rules.ts';
import { findScripts } from './scripts.ts';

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

const NAMED_SCOPE = /function|method|class|variable_declarator/;

function scopeOf(node: SgNode): string {
  return node
    .ancestors()
    .filter((ancestor) => NAMED_SCOPE.test(String(ancestor.kind())))
    .flatMap((ancestor) => ancestor.field('name')?.text() ?? [])
    .join('<');
}

/** Formatters change white space and semicolons, and the code stays what it was. */
function stripLines(text: string): string[] {
  return text.split('\n').map((line) => line.replace(/[\s;]/g, ''));
}

function nearestFilled(lines: string[], from: number, step: 1 | -1): string {
  let index = from + step;
  while (lines[index] === '') index += step;
  return lines[index] ?? '';
}

/** Every match of `rules` in one version of a file, from the top down. */
export async function findMatches(path: string, text: string, rules: Rule[]): Promise<Match[]> {
  const matches: Match[] = [];
  let lines: string[] | undefined;
  for (const { language, code, lineOffset } of findScripts(path, text)) {
    const root = (await parseAsync(language, code)).root();
    for (const rule of rules) {
      for (const node of root.findAll(rule.ast)) {
        const { start, end } = (node.getMatch('AT') ?? node).range();
        const index = lineOffset + start.line;
        lines ??= stripLines(text);
        matches.push({
          rule,
          line: index + 1,
          endLine: lineOffset + end.line + 1,
          code: lines[index] ?? '',
          before: nearestFilled(lines, index, -1),
          after: nearestFilled(lines, index, 1),
          scope: scopeOf(node),
        });
      }
    }
  }
  return matches.sort((a, b) => a.line - b.line);
}
