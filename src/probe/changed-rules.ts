// The selectors of the style rules that only one side has.

/** A rule's whole text, with its queries, to its selector list. */
export type Rules = Map<string, string>;

const TOKEN = /\/\*[\s\S]*?\*\/|\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{};]/g;
const LIST_ITEM = /(?:\\.|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\)|[^,])+/g;

/** One entry a declaration. A nested rule counts for the outermost, in which its elements lie. */
export function readRules(css: string): Rules {
  const rules: Rules = new Map();
  const open: string[] = [];
  let text = '';
  let done = 0;
  for (const { 0: token, index } of css.matchAll(TOKEN)) {
    text += css.slice(done, index);
    done = index + token.length;
    if (token.length > 1) {
      if (!token.startsWith('/*')) text += token;
      continue;
    }
    const piece = text.replace(/\s+/g, ' ').trim();
    const selector = open.find((prelude) => !prelude.startsWith('@'));
    text = '';
    if (token === '{') open.push(piece);
    else if (piece && selector) rules.set(`${open.join('{')}{${piece}`, selector);
    if (token === '}') open.pop();
  }
  return rules;
}

interface ChangedRules {
  selectors: string[];
  /** Those of them whose elements may now lie over others, or under them. */
  restacked: string[];
}

export function changedRules(head: Rules[], base: Rules[]): ChangedRules {
  const onlyIn = (own: Rules[], other: Rules[]): [string, string][] =>
    own.flatMap((rules) => [...rules].filter(([rule]) => !other.some((one) => one.has(rule))));
  const changed = [...onlyIn(head, base), ...onlyIn(base, head)];
  const selectorsOf = (rules: [string, string][]): string[] => [
    ...new Set(rules.flatMap(([, list]) => list.match(LIST_ITEM) ?? []).map((one) => one.trim())),
  ];
  return {
    selectors: selectorsOf(changed),
    restacked: selectorsOf(changed.filter(([rule]) => rule.includes('{z-index'))),
  };
}
