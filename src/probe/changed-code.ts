// Tells whether the head has run code that the base does not have. A bundler renames files,
// variables and module numbers on every build, so code is compared without those.

import type { Tab } from '../browser/tab.ts';
import { download } from './download.ts';

const RENAMED =
  /(?<=__sveltekit_)\w+|(?<=__vite__mapDeps\(\[)[\d,]+|(?<=[\w\]][.-])[\w-]{8,20}(?=\.(?:m?js|css)\b)|(?<![\w$])(?<![^.]\.)(?:[A-Za-z_$][\w$]{0,2}|\d{3,})(?![\w$])/g;

interface Script {
  text: string;
  plain?: string;
}

/** Shared by all pages of a run, since most load the same scripts. */
export interface CodeCache {
  scripts: Map<string, Promise<Script>>;
  /** Stretches of the head's code that the base is known to have. */
  old: Set<string>;
}

export const withoutNames = (code: string): string => code.replace(RENAMED, '_');

function scriptsOf(tab: Tab, cache: CodeCache): Map<string, Promise<Script>> {
  const own = tab.log.requests.filter(
    ({ type, outside, status }) => type === 'Script' && !outside && status === 200,
  );
  for (const { url } of own.filter(({ url }) => !cache.scripts.has(url))) {
    cache.scripts.set(
      url,
      tab.source(url).then((text) => ({ text })),
    );
  }
  return new Map(own.map(({ url }) => [url, cache.scripts.get(url) as Promise<Script>]));
}

/** Nothing waits for a prefetch, so one side may already run what the other is still fetching. */
function prefetchedBy(tab: Tab, cache: CodeCache): Promise<Script>[] {
  const own = tab.log.requests.filter(
    ({ type, outside, url }) => /^(Prefetch|Other)$/.test(type) && !outside && /\.m?js$/.test(url),
  );
  return own.map(({ url }) => {
    const script = cache.scripts.get(url) ?? download(url).then((text) => ({ text }));
    cache.scripts.set(url, script);
    return script;
  });
}

/** Since the head's calls were last taken. */
export async function ranChangedCode(head: Tab, base: Tab, cache: CodeCache): Promise<boolean> {
  const calls = await head.takeCalls();
  const olds = await Promise.all([
    ...scriptsOf(base, cache).values(),
    ...prefetchedBy(base, cache),
  ]);
  const isOld = (code: string): boolean =>
    olds.some((old) => {
      old.plain ??= withoutNames(old.text);
      return old.plain.includes(code);
    });

  for (const [url, script] of scriptsOf(head, cache)) {
    const spans = calls.get(url) ?? [];
    const { text } = await script;
    if (spans.length > 0 && text === '') return true;
    if (olds.some((old) => old.text === text)) continue;
    for (const [start, end] of spans) {
      const name = `${url} ${start} ${end}`;
      if (cache.old.has(name)) continue;
      if (!isOld(withoutNames(text.slice(start, end)))) return true;
      cache.old.add(name);
    }
  }
  return false;
}
