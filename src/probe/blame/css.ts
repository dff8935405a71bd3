// Tells two style sheets apart by declaration, however they are laid out or minified.

import { type AtRule, type ChildNode, type Container, parse, type Rule } from 'postcss';
import { align } from './align.ts';
import type { Splice, Swap } from './difference.ts';

export interface StyleDifference extends Swap {
  /** A `prelude` is a selector or a query. A `block` is a whole rule that was deleted. */
  kind: 'declaration' | 'prelude' | 'block';
  /** Takes it back in the head's text. */
  splice: Splice;
  /** Of the nearest rule around it, or its own. */
  selector: string;
  /** The queries and selectors around it, outermost first. */
  context: string[];
  /** The declarations that it adds or deletes, each with its context. */
  signatures: string[];
}

type Block = Rule | AtRule;

/** CSS modules and scoped styles rename their classes after any edit of their file. */
export function withoutHashes(names: string): string {
  return names
    .replace(/(?<![\w-])_([\w-]+?)_[a-z\d]{5}_\d+(?![\w-])/g, '$1')
    .replace(/(?<![\w-])([a-z\d-]+_[\w-]+?)__[\w-]{5}(?![\w-])/gi, '$1')
    .replace(/\b(data-v|data-astro-cid|astro|svelte|jsx)-[a-z\d]{6,}/g, '$1');
}

const isBlock = (node: ChildNode): node is Block => 'nodes' in node && node.nodes !== undefined;
const startOf = (node: ChildNode): number => node.source?.start?.offset ?? 0;
const endOf = (node: ChildNode): number => node.source?.end?.offset ?? 0;
const childrenOf = (parent: Container): ChildNode[] =>
  (parent.nodes ?? []).filter(({ type }) => type !== 'comment');

/** A node without what it holds. */
export function labelOf(node: ChildNode): string {
  if (node.type === 'rule') return node.selector;
  if (node.type === 'atrule') return `@${node.name} ${node.params}`.trim();
  if (node.type === 'comment') return '';
  return `${node.prop}: ${node.value}${node.important ? ' !important' : ''}`;
}

const keyOf = (node: ChildNode): string =>
  withoutHashes(labelOf(node))
    .replace(/\s+/g, ' ')
    .replace(/ ?([,>]) ?|(:) /g, '$1$2');
const bodyOf = (node: ChildNode): string =>
  isBlock(node) ? `{${childrenOf(node).map(wholeOf).join(';')}}` : keyOf(node);
const wholeOf = (node: ChildNode): string => (isBlock(node) ? keyOf(node) : '') + bodyOf(node);
const nameOf = (node: ChildNode): string => (node.type === 'decl' ? node.prop : keyOf(node));

/** Any declaration may have taken another's place, and a query that of one around the same rules. */
function likenessOf(node: ChildNode): string {
  if (node.type === 'decl') return node.type;
  return node.type === 'atrule' ? `@${node.name} ${childrenOf(node).map(nameOf)}` : keyOf(node);
}

function blocksAround(parent: Container | undefined): Block[] {
  if (!parent || parent.type === 'root') return [];
  return [...blocksAround(parent.parent as Container), parent as Block];
}

function leavesOf(node: ChildNode): ChildNode[] {
  return isBlock(node) ? childrenOf(node).flatMap(leavesOf) : [node];
}

const signatureOf = (leaf: ChildNode): string =>
  [...blocksAround(leaf.parent), leaf].map(keyOf).join('\n');

function placeOf(
  parent: Container,
  node: ChildNode,
): Pick<StyleDifference, 'selector' | 'context'> {
  const around = blocksAround(parent);
  const rule = [...around, node].findLast((step): step is Rule => step.type === 'rule');
  return { selector: rule?.selector ?? '', context: around.map(labelOf) };
}

const written = (node: ChildNode): string => `${node}${isBlock(node) ? '' : ';'}`;

function addition(leaf: ChildNode): StyleDifference {
  return {
    kind: 'declaration',
    now: labelOf(leaf),
    splice: { start: startOf(leaf), end: endOf(leaf), text: '' },
    signatures: [signatureOf(leaf)],
    ...placeOf(leaf.parent as Container, leaf),
  };
}

function deletion(
  node: ChildNode,
  parent: Container,
  previous: ChildNode | undefined,
  css: string,
): StyleDifference {
  const opening = parent.type === 'root' ? 0 : css.indexOf('{', startOf(parent as Block)) + 1;
  const start = previous ? endOf(previous) : opening;
  const separator = previous && !/[;}]/.test(css.charAt(start - 1)) ? ';' : '';
  return {
    kind: isBlock(node) ? 'block' : 'declaration',
    was: labelOf(node),
    splice: { start, end: start, text: separator + (node.raws.before ?? '') + written(node) },
    signatures: leavesOf(node).map(signatureOf),
    ...placeOf(parent, node),
  };
}

function replacement(base: ChildNode, head: ChildNode, css: string): StyleDifference {
  const start = startOf(head);
  const splice = isBlock(head)
    ? { start, end: css.indexOf('{', start), text: `${labelOf(base)} ` }
    : { start, end: endOf(head), text: written(base) };
  return {
    kind: isBlock(head) ? 'prelude' : 'declaration',
    was: labelOf(base),
    now: labelOf(head),
    splice,
    signatures: [],
    ...placeOf(head.parent as Container, head),
  };
}

function diffChildren(before: Container, after: Container, css: string): StyleDifference[] {
  const keys = [wholeOf, nameOf, bodyOf, likenessOf];
  const found: StyleDifference[][] = [];
  let previous: ChildNode | undefined;
  for (const { base, head } of align(childrenOf(before), childrenOf(after), keys)) {
    if (base && head) {
      if (keyOf(base) !== keyOf(head)) found.push([replacement(base, head, css)]);
      if (isBlock(base) && isBlock(head)) found.push(diffChildren(base, head, css));
    } else if (head) found.push(leavesOf(head).map(addition));
    else if (base) found.push([deletion(base, after, previous, css)]);
    previous = head ?? previous;
  }
  return found.flat();
}

/** Undefined if a side is not well formed. */
export function diffSheets(base: string, head: string): StyleDifference[] | undefined {
  if (base === head) return [];
  try {
    // Left to itself, postcss would read the file that a sheet names as its source map.
    return diffChildren(parse(base, { map: false }), parse(head, { map: false }), head);
  } catch {
    return undefined;
  }
}

interface StyleBlock {
  start: number;
  css: string;
}

export function styleBlocksOf(html: string): StyleBlock[] {
  return [...html.matchAll(/(<style\b[^>]*>)(.*?)<\/style/gis)].map((match) => ({
    start: match.index + (match[1] ?? '').length,
    css: match[2] ?? '',
  }));
}

/** The differences in a document's <style> blocks, and the base's text once they are all made. */
export function diffStyleBlocks(
  base: string,
  head: string,
): { differences: StyleDifference[]; made: Splice[] } {
  const keys = [({ css }: StyleBlock): string => css, (): string => ''];
  const differences: StyleDifference[][] = [];
  const made: Splice[] = [];
  for (const { base: old, head: block } of align(styleBlocksOf(base), styleBlocksOf(head), keys)) {
    const found = block && diffSheets(old?.css ?? '', block.css);
    if (!block || !found) continue;
    const shift = ({ start, end, text }: Splice): Splice => ({
      start: start + block.start,
      end: end + block.start,
      text,
    });
    differences.push(found.map((entry) => ({ ...entry, splice: shift(entry.splice) })));
    if (old) made.push({ start: old.start, end: old.start + old.css.length, text: block.css });
  }
  return { differences: differences.flat(), made };
}
