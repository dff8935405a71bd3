import type { Rule } from '../rule-schema.ts';
import { fillFix, type Hit } from './hit.ts';

interface RegexMatch {
  start: number;
  end: number;
  /** Undefined where the expression has no such group. */
  group(name: string): string | undefined;
}

type Search = (text: string) => Iterable<RegexMatch>;

const LEADING_FLAGS = /^\(\?([ims]+)\)/;

/** For the rules that Lookgate ships, which are known not to backtrack without end. */
function compileNative(source: string): Search {
  const flags = new Set(`dgm${LEADING_FLAGS.exec(source)?.[1] ?? ''}`);
  const regex = new RegExp(source.replace(LEADING_FLAGS, ''), [...flags].join(''));
  return function* search(text) {
    for (const match of text.matchAll(regex)) {
      const [start, end] = match.indices?.groups?.AT ?? [
        match.index,
        match.index + match[0].length,
      ];
      const groups = new Map([...Object.entries(match), ...Object.entries(match.groups ?? {})]);
      const group = (name: string): string | undefined =>
        groups.has(name) ? (groups.get(name) ?? '') : undefined;
      yield { start, end, group };
    }
  };
}

/** RE2 takes time in proportion to the text, whatever a project's expression is. */
async function compileLinear(source: string): Promise<Search> {
  const { RE2JS } = await import('re2js');
  const regex = RE2JS.compile(source, RE2JS.MULTILINE);
  const numbers = new Map<string, number>(Object.entries(regex.namedGroups()));
  for (let number = 0; number <= regex.groupCount(); number++) numbers.set(String(number), number);
  return function* search(text) {
    const matcher = regex.matcher(text);
    const group = (name: string): string | undefined =>
      numbers.has(name) ? (matcher.group(numbers.get(name)) ?? '') : undefined;
    while (matcher.find()) {
      const at = group('AT') ? numbers.get('AT') : 0;
      yield { start: matcher.start(at), end: matcher.end(at), group };
    }
  };
}

const searches = new Map<string, Search>();

/** Throws for a bad expression. */
export async function compileRegex(source: string, { own }: Rule): Promise<Search> {
  const key = `${own} ${source}`;
  const compile = own ? compileLinear : compileNative;
  // A YAML block ends in a line break that its author does not mean.
  const search = searches.get(key) ?? (await compile(source.replace(/\n$/, '')));
  searches.set(key, search);
  return search;
}

export async function meetsCondition(rule: Rule, text: string): Promise<boolean> {
  if (!rule.onlyIf) return true;
  const [first] = (await compileRegex(rule.onlyIf, rule))(text);
  return first !== undefined;
}

/** `offset` is how many characters of the file lie before `code`. */
export async function findRegexHits(rule: Rule, code: string, offset = 0): Promise<Hit[]> {
  const search = await compileRegex(rule.regex ?? '', rule);
  return Array.from(search(code), ({ start, end, group }) => ({
    rule,
    start: offset + start,
    end: offset + end,
    scope: '',
    replacement: fillFix(rule, group),
  }));
}
