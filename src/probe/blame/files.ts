// Pairs each file that a page loaded with its text on the base, and with its source if it is one.

import { posix } from 'node:path';
import type { Tab } from '../../browser/tab.ts';
import { normaliseAddress } from '../../checks/shared/problems.ts';
import { download } from '../download.ts';
import { align } from './align.ts';
import type { ServedFile } from './difference.ts';
import { MAX_LINE_LENGTH } from './lines.ts';
import { BUILD_FOLDER, type ChangedSource, sharedEnding, soleBest } from './sources.ts';

const SOURCES_BY_TYPE: Record<string, RegExp> = {
  Stylesheet: /\.(s?css|sass|less|styl|pcss|vue|svelte|astro)$/,
  Script: /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
  Document: /\.(html?|mdx?|njk|liquid|hbs|pug|ejs|[jt]sx|vue|svelte|astro)$/,
};

interface Loaded extends ServedFile {
  type: string;
  name: string;
}

export interface LoadedFile extends Loaded {
  base: string;
  /** The changed file that holds this very text. */
  source?: ChangedSource;
  /** No person wrote it, so its lines are not the ones to blame. */
  isBuilt: boolean;
}

export async function readLoaded(tab: Tab, changed: ChangedSource[]): Promise<Loaded[]> {
  const { requests, origin } = tab.log;
  const loaded = new Map<string, Loaded>();
  for (const { url, type, outside, status, method } of requests) {
    if (outside || status !== 200 || method !== 'GET' || loaded.has(url)) continue;
    const name = normaliseAddress(url, origin);
    // The browser does not keep data, and asking again for anything but a file could change it.
    const isData =
      /XHR|Fetch/.test(type) && changed.some(({ path }) => sharedEnding(path, name) > 0);
    if (!isData && !(type in SOURCES_BY_TYPE)) continue;
    const text = isData ? await download(url) : await tab.source(url);
    if (text) loaded.set(url, { url, type, name, text });
  }
  return [...loaded.values()];
}

/** The paths, from the site's root, that the file may have. */
export function namesOf({ url, type }: Loaded): string[] {
  const path = decodeURIComponent(new URL(url).pathname).replace(/\/$/, '/index.html');
  return type === 'Document' ? [path, `${path}.html`, `${path}/index.html`] : [path];
}

function sourceOf(file: Loaded, changed: ChangedSource[]): ChangedSource | undefined {
  const names = namesOf(file);
  return soleBest(
    changed.filter(({ head }) => head === file.text),
    (source) => Math.max(...names.map((name) => sharedEnding(source.path, name))),
  );
}

/** Build output may be committed, beside a change of what it is built from. */
function isCommittedOutput(
  { path, head }: ChangedSource,
  type: string,
  unloaded: ChangedSource[],
): boolean {
  const inputs = unloaded.filter(
    (other) => SOURCES_BY_TYPE[type]?.test(other.path) && !BUILD_FOLDER.test(other.path),
  );
  if (inputs.length === 0) return false;
  const [own, isMinified] = [
    posix.parse(path),
    head.split('\n').some((line) => line.length > MAX_LINE_LENGTH),
  ];
  const hasNamesake = inputs
    .map((input) => posix.parse(input.path))
    .some(({ name, ext }) => name === own.name && ext !== own.ext);
  const looksBuilt = type !== 'Document' && (isMinified || head.includes('# sourceMappingURL='));
  return BUILD_FOLDER.test(path) || hasNamesake || looksBuilt;
}

/** Those of the page's own files that differ from the base's. */
export async function differingFiles(
  head: Tab,
  base: Tab | undefined,
  changed: ChangedSource[],
): Promise<LoadedFile[]> {
  const byType = (a: Loaded, b: Loaded): number => a.type.localeCompare(b.type);
  const news = (await readLoaded(head, changed)).sort(byType);
  const olds = (base ? await readLoaded(base, []) : []).sort(byType);
  // A build may name a file by nothing but its hash, and then only its place tells which it is.
  const keys = (['text', 'name', 'type'] as const).map((key) => (file: Loaded) => file[key]);
  const sources = new Map(news.map((file) => [file, sourceOf(file, changed)]));
  const served = new Set(sources.values());
  const unloaded = changed.filter((source) => !served.has(source));
  const oldTexts = new Set(olds.map(({ text }) => text));

  return align(olds, news, keys).flatMap(({ base: old, head: file }): LoadedFile[] => {
    if (!file || oldTexts.has(file.text)) return [];
    const source = sources.get(file);
    const isBuilt = !source || isCommittedOutput(source, file.type, unloaded);
    const before = isBuilt ? (old?.text ?? source?.base) : source?.base;
    return [{ ...file, base: before ?? '', source, isBuilt }];
  });
}
