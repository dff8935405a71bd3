// What a page of plain files may load, told from the names that its files mention.

import { posix } from 'node:path';
import { keyOfName, keysIn } from './file-names.ts';
import { isOutOfReach, SCRIPT } from './out-of-reach.ts';
import { findReferencedFile, isHtmlFile } from './routes.ts';
import { createServedReader, listServed, type ServedFolder } from './served-changes.ts';

const TEXT = /\.(x?html?|css|[cm]?js|json|svg|xml|webmanifest)$/i;
const MARKUP_OR_CODE = /\.(html?|css|[cm]?js)$/i;
const WHOLE_PAGE = /<(!doctype|html|head|body)\b/i;
const RUNS_CODE = /<script|\son(load|error)\s*=/i;
/** A link leads to a page, and does not load it. */
const LINK =
  /<(?:(?:a|area|form)\s|link\s(?=[^<>]*\brel=["']?(?:canonical|next|prev|index|search)\b))[^<>]*/gi;
const LINK_TARGET = /\s(?:href|action)\s*=\s*("[^"]*"|'[^']*'|\S+)/i;
const FRAME_SOURCE = /<(?:i?frame|object|embed)\b[^<>]*?\s(?:src|data)\s*=\s*["']?([^\s"'>]+)/gi;
/** The end of a string, or the folder before a template's variable. */
const PIECE = /(?<=["'`/}])[^\s"'`/}<>?#]+(?:\/(?=["'`$])|(?=["'`?#]))/g;

/** A script may put an address together from a bare name, a folder or an extension. */
function piecesOf(path: string): string[] {
  const { name, dir, ext } = posix.parse(path);
  const folder = posix.basename(dir);
  return [name, ext, `${folder}/`, ...(name === 'index' ? [folder] : [])];
}

function piecesIn(text: string): string[] {
  // Such as `-dark.css`, which ends a name.
  return (text.match(PIECE) ?? []).map((piece) => /^[._-].*(\.\w+)$/.exec(piece)?.[1] ?? piece);
}

/** A frame's address needs no file name. */
function framesIn({ folder, dir }: ServedFolder, path: string, text: string): string[] {
  return [...text.matchAll(FRAME_SOURCE)].flatMap(
    ([, address = '']) => findReferencedFile(posix.join(folder, dir), '', path, address) ?? [],
  );
}

function addTo(lists: Map<string, string[]>, key: string, value: string): void {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}

const keyOf = (path: string): string => keyOfName(posix.basename(path));

/** Whether any of these files is only a part of a page. */
export function hasFragment(site: ServedFolder, paths: string[]): boolean {
  const markup = paths.filter(isHtmlFile).map(createServedReader(site));
  return markup.some((text) => text.length > 0 && !WHOLE_PAGE.test(text.toString()));
}

/** Returns those of `pages` that surely load none of the `changed` files. All start at the web root. */
export async function findUntouchedPages(
  site: ServedFolder,
  pages: string[],
  changed: string[],
): Promise<Set<string>> {
  const read = createServedReader(site);
  const files = new Map<string, string[]>();
  for (const path of new Set([...(await listServed(site)), ...changed])) {
    addTo(files, keyOf(path), path);
  }
  const pieces = new Set(changed.flatMap(piecesOf));

  const touched = new Set(changed);
  const runningCode = new Map<string, string>();
  const mentioners = new Map<string, string[]>();
  const framers = new Map<string, string[]>();
  const loaded = new Set(pages);
  // The set grows while it is read.
  for (const path of loaded) {
    const whole = TEXT.test(path) ? read(path).toString() : '';
    const text = isHtmlFile(path)
      ? whole.replace(LINK, (tag) => tag.replace(LINK_TARGET, ''))
      : whole;
    for (const key of [...keysIn(text)].filter((each) => files.has(each))) {
      if (!mentioners.has(key)) for (const file of files.get(key) ?? []) loaded.add(file);
      addTo(mentioners, key, path);
    }
    for (const frame of framesIn(site, path, text)) {
      loaded.add(frame);
      addTo(framers, frame, path);
    }
    if (!SCRIPT.test(path) && !RUNS_CODE.test(text)) continue;
    runningCode.set(path, text);
    if (piecesIn(text).some((piece) => pieces.has(piece))) touched.add(path);
  }

  // Scripts work out the names of pictures and data in endless ways, and of what no file names.
  const code = [...runningCode.values()];
  const isWithinReach = (path: string): boolean =>
    !isHtmlFile(path) &&
    (!MARKUP_OR_CODE.test(path) || !loaded.has(path)) &&
    (loaded.has(path) || !isOutOfReach(path, read, code));
  // They also fetch a part of a page, by a link's address for one.
  if (hasFragment(site, changed) || changed.some(isWithinReach)) {
    for (const path of runningCode.keys()) touched.add(path);
  }

  for (const path of touched) {
    const users = [...(mentioners.get(keyOf(path)) ?? []), ...(framers.get(path) ?? [])];
    mentioners.delete(keyOf(path));
    for (const user of users) touched.add(user);
  }
  return new Set(pages.filter((page) => !touched.has(page)));
}
