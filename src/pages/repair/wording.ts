// A remedy as CSS, and in words.

import type { Remedy, Widths } from './remedy.ts';
import { splitDeclaration } from './sheets.ts';

export function queryOf({ from, to }: Widths): string {
  const ends = [from && `(min-width: ${from}px)`, to && `(max-width: ${to}px)`];
  return `@media ${ends.filter(Boolean).join(' and ')}`;
}

export const setOf = (css: string): Remedy['set'] =>
  Object.fromEntries(css.split(';').map(splitDeclaration));

export const declarationsOf = (set: Remedy['set']): string[] =>
  Object.entries(set).map(([property, value]) => `${property}: ${value}`);

/** Its part for the children, as a remedy of its own. */
export function forChildren({ children, replaces: _, ...remedy }: Remedy): Remedy | undefined {
  return children && { ...remedy, selector: `${remedy.selector} > *`, set: children };
}

/** For the live page, where it must win over whatever the page has. */
export function cssOf(remedy: Remedy): string {
  const { selector, set, replaces, widths, within = [] } = remedy;
  const rest = forChildren(remedy);
  const all = { ...(replaces && { [replaces.property]: 'revert' }), ...set };
  const body = declarationsOf(all).map((declaration) => `${declaration} !important`);
  const rule = `${selector} { ${body.join('; ')} }`;
  const queries = widths ? [...within, queryOf(widths)] : within;
  return (
    queries.reduceRight((inner, query) => `${query} { ${inner} }`, rule) + (rest ? cssOf(rest) : '')
  );
}

/** Such as `Use max-width: 612px in place of width: 612px in .plans`. */
export function summaryOf({ selector, set, replaces, widths, children }: Remedy): string {
  const declarations = declarationsOf(set).join(' and ');
  const deed = replaces
    ? `Use ${declarations} in place of ${replaces.property}: ${replaces.value} in`
    : `Add ${declarations} to`;
  const rest = children ? `, and ${declarationsOf(children).join(' and ')} to its children` : '';
  return `${deed} ${selector}${rest}${widths ? ` under ${queryOf(widths)}` : ''}`;
}
