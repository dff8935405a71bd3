// The rules of the files that a fix may edit, with their places in those files.

import { type AtRule, type ChildNode, type Node, parse, type Root, type Rule } from 'postcss';
import { memoise } from '../../browser/scene.ts';
import { labelOf, styleBlocksOf } from '../../probe/blame/css.ts';
import type { Case, PageFile, StyleChange } from './remedy.ts';

export interface Placed<T extends Node = Rule> {
  file: PageFile;
  node: T;
}

export const startOf = (node: Node): number => node.source?.start?.offset ?? 0;
export const endOf = (node: Node): number => node.source?.end?.offset ?? 0;

/** Blanks all but a document's <style> blocks, so that offsets stay the file's. */
function stylesOf({ type, text }: PageFile): string {
  if (type === 'Stylesheet') return text;
  return styleBlocksOf(text).reduce((all, { start, css }) => all.padEnd(start) + css, '');
}

/** Undefined if it is not well formed. */
const sheetOf = memoise((file: PageFile): Root | undefined => {
  try {
    return parse(stylesOf(file), { map: false });
  } catch {
    return undefined;
  }
});

export const rulesIn = memoise(({ files }: Case): Placed[] => {
  const rules: Placed[] = [];
  for (const file of files) sheetOf(file)?.walkRules((node) => void rules.push({ file, node }));
  return rules;
});

/** The queries and selectors around a node, outermost first. */
export function blocksAround({ parent }: Node): (Rule | AtRule)[] {
  if (!parent || parent.type === 'root') return [];
  return [...blocksAround(parent as Node), parent as Rule | AtRule];
}

export const isQuery = (label: string): boolean => /^@(media|container|supports)\b/.test(label);
export const queriesAround = (node: Node): string[] =>
  blocksAround(node).map(labelOf).filter(isQuery);

/** The innermost rule or query that holds a change. Undefined in a built sheet. */
export function placeOf(change: StyleChange, found: Case): Placed<Rule | AtRule> | undefined {
  const file = found.files.find(({ url }) => url === change.file.url);
  if (!file) return undefined;
  const { start } = change.splice;
  let place: Placed<Rule | AtRule> | undefined;
  sheetOf(file)?.walk((node: ChildNode) => {
    const isBlock = node.type === 'rule' || node.type === 'atrule';
    if (isBlock && startOf(node) <= start && start < endOf(node)) place = { file, node };
  });
  return place;
}

/** The white space with which the line at an offset begins. */
export function indentAt(text: string, offset: number): string {
  const line = text.slice(text.slice(0, offset).lastIndexOf('\n') + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** `['width', '612px']` of `width: 612px !important`. */
export function splitDeclaration(text: string): [string, string] {
  const [, property = '', value = ''] =
    /^\s*([^:]*?)\s*:\s*(.*?)\s*(!important)?$/s.exec(text) ?? [];
  return [property, value];
}
