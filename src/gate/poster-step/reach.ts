// Which posters a change can have altered, told from their texts alone.

import { posix } from 'node:path';
import { unescape as decodeUrl } from 'node:querystring';
import { type Change, touchedPaths } from '../../change/change.ts';
import { withoutJsonComments } from '../../config/json.ts';
import { decodeText } from '../../config/text.ts';
import { foldersAround } from '../../site/routes.ts';
import { isLooksFile, isSpec } from './find.ts';

const NAMES_OTHERS = /\.(json|ya?ml|html?|svg|css|m?js)$/i;
const QUOTED = [/"([^"\n]{1,500})"/g, /'([^'\n]{1,500})'/g, /\(([^()\n]{1,500})\)/g];
const YAML_VALUE = /: +([^\n]{1,500})/g;
const WORD = /[^\s"'`()<>{},=;]+/g;
const FILE_NAME = /\.\w{2,5}$/;
const MAX_PATH_CHARACTERS = 500;
/** Links may form a loop. */
const MAX_LINKS = 40;

/** Some programs write `/` as `\/` in JSON, and all but ASCII as `\u…`. */
function withoutEscapes(json: string): string {
  try {
    return JSON.stringify(JSON.parse(withoutJsonComments(json)));
  } catch {
    return json;
  }
}

/** Whatever in a text could be a file's address. One too many only costs a render. */
function addressesIn(text: string): string[] {
  const quoted = [...QUOTED, YAML_VALUE].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, part]) => part),
  );
  const parts = [...quoted, ...(text.match(WORD) ?? [])].flatMap((part) =>
    part && part.length <= MAX_PATH_CHARACTERS ? part.trim() : [],
  );
  const spellings = parts.flatMap((part) => [part, decodeUrl(part.replace(/[?#].*/, ''))]);
  return [...new Set(spellings)].filter((address) => FILE_NAME.test(address));
}

/** A script's addresses start at the poster, and a web root may be any folder around that. */
function placesOf(address: string, file: string, poster: string): string[] {
  const isRooted = address.startsWith('/') || isSpec(poster);
  const folders = isRooted ? foldersAround(poster) : [posix.dirname(poster)];
  return [posix.dirname(file), ...folders].map((folder) => posix.join('.', folder, address));
}

/** A path, and each that its symbolic links lead to in turn. */
function throughLinks(path: string, links: Map<string, string>, left = MAX_LINKS): string[] {
  const link = [path, ...foldersAround(path)].find((each) => links.has(each));
  if (link === undefined || left === 0) return [path];
  const next = posix.join(posix.dirname(link), links.get(link) ?? '', path.slice(link.length));
  return [path, ...throughLinks(next, links, left - 1)];
}

/** Those of the posters that changed, or that name a changed file, however indirectly. */
export async function reachedPosters(change: Change, posters: string[]): Promise<Set<string>> {
  if (posters.length === 0) return new Set();
  const links = await change.readLinks('head');
  const follow = (path: string): string[] => throughLinks(path, links);
  const touched = touchedPaths(change);
  const changed = new Set(touched);
  const paths = new Set(await change.listFiles('head'));
  const looks = [...paths].filter(isLooksFile).flatMap(follow);
  const sources = new Map<string, { addresses: string[]; hasScript: boolean }>();
  // A submodule is one path, which stands for all in it.
  const isChanged = (path: string): boolean =>
    [path, ...foldersAround(path)].some((each) => changed.has(each));

  async function read(files: string[]): Promise<void> {
    const unread = files.filter((file) => !sources.has(file));
    if (unread.length === 0) return;
    for (const [file, content] of await change.readFiles('head', unread)) {
      const text = decodeText(content);
      const addresses = addressesIn(withoutEscapes(text));
      sources.set(file, { addresses, hasScript: !isSpec(file) && /<script\b/i.test(text) });
    }
  }

  async function isReached(poster: string): Promise<boolean> {
    const starts = [...follow(poster), ...(isSpec(poster) ? looks : [])];
    if (starts.some(isChanged) || (isSpec(poster) && touched.some(isLooksFile))) return true;
    // A script can put an address together, so every file beside it counts.
    const beside = posix.dirname(poster).replace(/^\.$/, '');
    const isBeside = (path: string): boolean => foldersAround(path).includes(beside);
    if (sources.get(poster)?.hasScript && touched.some(isBeside)) return true;
    // The set grows while it is read.
    const files = new Set(starts);
    for (const file of files) {
      await read([file]);
      const addresses = sources.get(file)?.addresses ?? [];
      const named = addresses.flatMap((address) => placesOf(address, file, poster)).flatMap(follow);
      if (named.some(isChanged)) return true;
      for (const path of named) {
        if (paths.has(path) && NAMES_OTHERS.test(path)) files.add(path);
      }
    }
    return false;
  }

  await read([...posters, ...looks]);
  const reached = new Set<string>();
  for (const poster of posters) {
    if (await isReached(poster)) reached.add(poster);
  }
  return reached;
}
