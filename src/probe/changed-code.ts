// Tells whether the head has run code that the base does not have. A bundler renames files,
// variables and module numbers on every build, so code is compared without those.

import type { Span } from '../browser/calls.ts';
import { type LoadedPage, ownFiles } from '../browser/log.ts';
import type { Tab } from '../browser/tab.ts';
import { download } from './download.ts';

const RENAMED = new RegExp(
  [
    /(?<=__sveltekit_)\w+/,
    /(?<=__vite__mapDeps\(\[)[\d,]+/,
    /(?<=[\w\]][.-]|\/)[\w-]{8,20}(?=\.(?:m?js|css)\b)/,
    /(?<![\w$])(?<![^.]\.)[A-Za-z_$][\w$]{0,2}(?![\w$])/,
    // A module's number is an argument or a key. One that is compared or computed with is no name.
    /(?<=^|[(,[{])\d{3,}(?=[),\]:]|$)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/g;
const MAX_WORDING_CHARACTERS = 80;
/** A larger script is a bundle, whose top level sets up every page's components. */
const SMALL_SCRIPT_CHARACTERS = 20_000;
/** A call of a minified name only defines a component, as does a chunk that a link prefetches. */
const ACTS = /(?<!\b(?:Object|JSON|Symbol))\.[\w$]+ ?\(|(?<![\w$.])(?:if|[\w$]{4,}) ?\(/;

interface Script {
  text: string;
  plain?: string;
  bare?: string;
  /** Where the last stretch was found. The next one mostly follows it. */
  cursor?: number;
}

/** Shared by all pages of a run, since most load the same scripts. */
export interface CodeCache {
  scripts: Map<string, Promise<Script>>;
  /** Stretches of the head's code that the base is known to have. */
  old: Set<string>;
}

export const withoutNames = (code: string): string => code.replace(RENAMED, '_');

/** Builds and servers write ids, hashes and data into top levels. Those count by what they show. */
export function withoutData(code: string): string {
  const isData = (text: string): boolean =>
    text.length > MAX_WORDING_CHARACTERS || (text.length >= 10 && /\d/.test(text));
  return withoutNames(code).replace(STRING, (text) => (isData(text) ? '""' : text));
}

function scriptsOf(tab: LoadedPage, cache: CodeCache): Map<string, Promise<Script>> {
  const own = ownFiles(tab.log, 'Script');
  for (const { url } of own.filter(({ url }) => !cache.scripts.has(url))) {
    // One tab's crash must not fail every page that shares the script.
    const source = tab.source(url).catch(() => '');
    cache.scripts.set(
      url,
      source.then((text) => ({ text })),
    );
  }
  return new Map(own.map(({ url }) => [url, cache.scripts.get(url) as Promise<Script>]));
}

/** Nothing waits for a prefetch, so one side may already run what the other is still fetching. */
function prefetchedBy(tab: LoadedPage, cache: CodeCache): Promise<Script>[] {
  const own = tab.log.requests.filter(
    ({ type, outside, url }) => /^(Prefetch|Other)$/.test(type) && !outside && /\.m?js$/.test(url),
  );
  return own.map(({ url }) => {
    const script = cache.scripts.get(url) ?? download(url).then((text) => ({ text }));
    cache.scripts.set(url, script);
    return script;
  });
}

function hasFunction(script: Script, plain: string): boolean {
  script.plain ??= withoutNames(script.text);
  const ahead = script.plain.indexOf(plain, script.cursor);
  const index = ahead === -1 ? script.plain.indexOf(plain) : ahead;
  if (index !== -1) script.cursor = index;
  return index !== -1;
}

function hasTopLevel(script: Script, bare: string): boolean {
  script.bare ??= withoutData(script.text);
  return script.bare.includes(bare);
}

/** Since the head's calls were last taken. */
export async function ranChangedCode(
  head: Tab,
  base: LoadedPage,
  cache: CodeCache,
): Promise<boolean> {
  const calls = await head.takeCalls();
  const olds = await Promise.all([
    ...scriptsOf(base, cache).values(),
    ...prefetchedBy(base, cache),
  ]);

  for (const [url, script] of scriptsOf(head, cache)) {
    const spans = calls.get(url) ?? [];
    const { text } = await script;
    if (spans.length > 0 && text === '') return true;
    if (olds.some((old) => old.text === text)) continue;
    // The script's former self is the one nearest in size, and is searched first.
    const distance = (old: Script): number => Math.abs(old.text.length - text.length);
    olds.sort((a, b) => distance(a) - distance(b));

    const isOld = ({ start, end, isTop }: Span): boolean => {
      if (isTop && text.length > SMALL_SCRIPT_CHARACTERS) return true;
      const code = text.slice(start, end);
      const plain = withoutNames(code);
      if (isTop && !ACTS.test(code)) return true;
      if (olds.some((old) => hasFunction(old, plain))) return true;
      return isTop && olds.some((old) => hasTopLevel(old, withoutData(code)));
    };
    for (const span of spans) {
      const name = `${url} ${span.start} ${span.end}`;
      if (!cache.old.has(name) && !isOld(span)) return true;
      cache.old.add(name);
    }
  }
  return false;
}
