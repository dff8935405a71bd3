// Guesses what tells a bad snippet from a good one. The examples then decide between the guesses.

import { parse, type SgNode } from '@ast-grep/napi';
import { type Grammar, loadGrammar } from '../review/grammars.ts';
import type { RuleFile } from '../review/rule-schema.ts';

type Matcher = Pick<RuleFile, 'pattern' | 'regex'>;

/** Smaller nodes, such as a name or a number, would match all over a project. */
const WHOLE_THOUGHT =
  /call|invocation|assignment|binary|comparison|unary|new_|(declaration|statement)$/;
const ARGUMENTS = /^argument(s|_list)$/;
const MEMBER_NAME = /^(property|field)_identifier$/;
const NAME_FIELDS = ['function', 'constructor', 'attribute'];
const GLOBAL = /^([A-Z]\w*|console|window|document|process|location|navigator|\w+Storage)$/;
const TOKEN = /\w+|[^\w\s]/g;

function namedNodes(node: SgNode): SgNode[] {
  const children = node.children().filter((child) => child.isNamed());
  return children.flatMap((child) => [child, ...namedNodes(child)]);
}

function isName(node: SgNode): boolean {
  const parent = node.parent();
  const isCalled = NAME_FIELDS.some((field) => parent?.field(field)?.id() === node.id());
  return isCalled || MEMBER_NAME.test(String(node.kind())) || GLOBAL.test(node.text());
}

/** A node's code, with a wildcard for each part that the good snippet has too. */
function toPattern(root: SgNode, shared: Set<string>, anyArguments: boolean): string {
  const edits: { node: SgNode; wildcard: string }[] = [];
  function visit(node: SgNode): void {
    if (!node.isNamed()) return;
    const isArguments = ARGUMENTS.test(String(node.kind()));
    if (isArguments && anyArguments) edits.push({ node, wildcard: '($$$)' });
    else if (!isArguments && shared.has(node.text()) && !isName(node)) {
      edits.push({ node, wildcard: '$_' });
    } else node.children().forEach(visit);
  }
  root.children().forEach(visit);
  const replaced = edits.map(({ node, wildcard }) => node.replace(wildcard));
  return root.commitEdits(replaced).replace(/;$/, '');
}

/** The smallest piece first, and for each the most general pattern first. */
export function guessPatterns(bad: string, good: string[], grammar: Grammar): Matcher[] {
  const nodesOf = (code: string): SgNode[] => namedNodes(parse(loadGrammar(grammar), code).root());
  const shared = new Set(good.flatMap(nodesOf).map((node) => node.text()));
  const pieces = nodesOf(bad)
    .filter((node) => WHOLE_THOUGHT.test(String(node.kind())) && !shared.has(node.text()))
    .sort((a, b) => a.text().length - b.text().length);
  const patterns = pieces.flatMap((node) => [
    toPattern(node, shared, true),
    toPattern(node, shared, false),
    node.text(),
  ]);
  return [...new Set(patterns)].map((pattern) => ({ pattern }));
}

function toRegex(tokens: string[]): string {
  const parts = tokens.map((token) =>
    /\w/.test(token) ? `\\b${token}\\b` : token.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'),
  );
  return parts.join('\\s*');
}

/** What the good snippet merely leaves out, and else the bad ones as they are, however spaced. */
export function guessRegexes(bad: string[], good: string): Matcher[] {
  const tokensOf = (code: string): string[] => code.trim().replace(/;$/, '').match(TOKEN) ?? [];
  const [tokens, kept] = [tokensOf(bad[0] ?? ''), tokensOf(good)];
  const start = tokens.findIndex((token, index) => token !== kept[index]);
  const extra = tokens.slice(start, start + Math.max(0, tokens.length - kept.length));
  const isRemoval = tokens.toSpliced(start, extra.length).join(' ') === kept.join(' ');
  const literal = { regex: bad.map((code) => toRegex(tokensOf(code))).join('|') };
  return isRemoval && /[a-z]{3}/i.test(extra.join(''))
    ? [{ regex: toRegex(extra) }, literal]
    : [literal];
}
