// Lays out new CSS as a neighbouring rule is laid out.

import type { Declaration, Rule } from 'postcss';
import { endOf, indentAt, type Placed, startOf } from './sheets.ts';

export interface Idiom {
  /** Each declaration has a line of its own. */
  isTall: boolean;
  /** One step of indentation. */
  step: string;
  /** Such as `: `. */
  colon: string;
  /** Within a line: a space, or nothing in minified text. */
  space: string;
  /** A semicolon follows a rule's last declaration. */
  endsLast: boolean;
}

export const declarationsIn = (rule: Rule): Declaration[] =>
  rule.nodes.filter((node) => node.type === 'decl');

export function idiomOf({ file: { text }, node }: Placed): Idiom {
  const [first] = declarationsIn(node);
  const own = indentAt(text, startOf(node));
  const isTall = first?.raws.before?.includes('\n') ?? false;
  const inner = first && isTall ? indentAt(text, startOf(first)).slice(own.length) : '';
  return {
    isTall,
    step: /^\t+$|^ {2,4}$/.test(inner) ? inner : '  ',
    colon: first?.raws.between === ':' ? ':' : ': ',
    space: first?.raws.before === '' ? '' : ' ',
    endsLast: /;\s*}$/.test(text.slice(startOf(node), endOf(node))),
  };
}

/** The lines of a block around other lines. */
export function blockOf(prelude: string, lines: string[], idiom: Idiom): string[] {
  const { isTall, step, space } = idiom;
  if (isTall || lines.length > 1) return [`${prelude} {`, ...lines.map((line) => step + line), '}'];
  return [[prelude, '{', ...lines, '}'].join(space)];
}

export function ruleText(selector: string, set: [string, string][], idiom: Idiom): string[] {
  const { isTall, colon, space, endsLast } = idiom;
  const lines = set.map(([property, value], index) => {
    const end = endsLast || index < set.length - 1 ? ';' : '';
    return `${property}${colon}${value}${end}`;
  });
  return blockOf(selector, isTall ? lines : [lines.join(space)], idiom);
}

/** Lines that are to follow a block whose own line has this indentation. */
export function following(lines: string[], indent: string, { isTall }: Idiom): string {
  return (isTall ? '\n' : '') + lines.map((line) => `\n${indent}${line}`).join('');
}
