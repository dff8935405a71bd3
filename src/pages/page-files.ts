// The style sheets and scripts that pages load, each read once in a run.

import { type LoadedPage, ownFiles } from '../browser/log.ts';
import { type Rules, readRules } from '../probe/changed-rules.ts';

/** By address, for all pages of a run. */
export interface FileCache {
  texts: Map<string, Promise<string>>;
  rules: Map<string, Rules>;
}

export const createFileCache = (): FileCache => ({ texts: new Map(), rules: new Map() });

/** Each with its address. */
export function readFiles(
  side: LoadedPage,
  kind: 'Stylesheet' | 'Script',
  { texts }: FileCache,
): Promise<[string, string][]> {
  return Promise.all(
    ownFiles(side.log, kind).map(async ({ url }): Promise<[string, string]> => {
      const text = texts.get(url) ?? side.source(url).catch(() => '');
      texts.set(url, text);
      return [url, await text];
    }),
  );
}

export async function linkedRules(side: LoadedPage, cache: FileCache): Promise<Rules[]> {
  return (await readFiles(side, 'Stylesheet', cache)).map(([url, text]) => {
    const rules = cache.rules.get(url) ?? readRules(text);
    cache.rules.set(url, rules);
    return rules;
  });
}
