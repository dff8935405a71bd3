import { parseAsync, type SgNode } from '@ast-grep/napi';
import { astConfigOf, chooseGrammar, type Grammar, loadGrammar } from '../grammars.ts';
import type { Rule } from '../rule-schema.ts';
import { fillFix, type Hit } from './hit.ts';
import { mayMatch } from './needs.ts';
import type { Stretch } from './stretches.ts';

const NAMED_SCOPE = /function|method|class|variable_declarator/;

function scopeOf(node: SgNode): string {
  return node
    .ancestors()
    .filter((ancestor) => NAMED_SCOPE.test(String(ancestor.kind())))
    .flatMap((ancestor) => ancestor.field('name')?.text() ?? [])
    .join('<');
}

function captureOf(node: SgNode, name: string, code: string): string | undefined {
  const many = node.getMultipleMatches(name);
  const [first, last] = [many[0], many.at(-1)];
  if (first && last) return code.slice(first.range().start.index, last.range().end.index);
  return node.getMatch(name)?.text() ?? node.getTransformed(name) ?? undefined;
}

function toHit(rule: Rule, node: SgNode, { code, offset }: Stretch): Hit {
  const { start, end } = (node.getMatch('AT') ?? node).range();
  return {
    rule,
    start: offset + start.index,
    end: offset + end.index,
    scope: scopeOf(node),
    replacement: fillFix(rule, (name) => captureOf(node, name, code)),
  };
}

/** Runs `pattern` and `ast` rules. The code is parsed only when one of them may match. */
export async function findAstHits(stretch: Stretch, rules: Rule[]): Promise<Hit[]> {
  const hits: Hit[][] = [];
  const roots = new Map<Grammar, SgNode>();
  for (const rule of rules) {
    // The whole file has been through this filter already.
    if (stretch.offset > 0 && !mayMatch(rule, stretch.code)) continue;
    const grammar = chooseGrammar(rule, stretch.grammar);
    if (!grammar) continue;
    const root =
      roots.get(grammar) ?? (await parseAsync(loadGrammar(grammar), stretch.code)).root();
    roots.set(grammar, root);
    hits.push(root.findAll(astConfigOf(rule)).map((node) => toHit(rule, node, stretch)));
  }
  return hits.flat();
}
