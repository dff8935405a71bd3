// What a page of plain files may load, told from the names that its files mention.

import { posix } from 'node:path';
import { isHtmlFile } from './routes.ts';
import { listServed, readServed, type ServedFolder } from './served-changes.ts';

const TEXT = /\.(html?|css|m?js|json|svg|xml|webmanifest)$/i;
const SCRIPT = /\.m?js$/i;
/** A link leads to a page, and does not load it. */
const LINK_TARGET =
  /(?<=<(?:a|area|form)\b[^<>]*?\s(?:href|action)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)/gi;
const FILE_NAME = /[^\s"'`()<>=,;:/\\?#]+\.\w{2,11}/g;

interface Mentions {
  text: string;
  /** The served files whose name is in the text. */
  files: string[];
  runsCode: boolean;
}

function decoded(name: string): string {
  return new URLSearchParams(`n=${name.replace(/[+&]/g, encodeURIComponent)}`).get('n') ?? name;
}

/** A script may put an address together from a bare name, or from a folder and a variable. */
function mayCompose(text: string, path: string): boolean {
  const { name, dir, ext } = posix.parse(path);
  const folder = `${posix.basename(dir)}/`;
  const pieces = [...`"'\``].flatMap((quote) => [
    `${quote}${name}${quote}`,
    ...(dir ? [`${folder}${quote}`, `${folder}\${`] : []),
    `+${quote}${ext}${quote}`,
    `+ ${quote}${ext}${quote}`,
    `}${ext}${quote}`,
  ]);
  return pieces.some((piece) => text.includes(piece));
}

/** Returns those of `pages` that surely load none of the `changed` files. All start at the web root. */
export async function findUntouchedPages(
  site: ServedFolder,
  pages: string[],
  changed: string[],
): Promise<Set<string>> {
  const byName = new Map<string, string[]>();
  for (const path of new Set([...(await listServed(site)), ...changed])) {
    // Of a name with spaces, the last word is what turns up.
    const { base } = posix.parse(path);
    for (const name of new Set([base, base.match(FILE_NAME)?.at(-1) ?? base])) {
      byName.set(name, [...(byName.get(name) ?? []), path]);
    }
  }

  const read = new Map<string, Mentions>();
  async function mentionsOf(path: string): Promise<Mentions> {
    const known = read.get(path);
    if (known) return known;
    const whole = TEXT.test(path) ? (await readServed(site, path)).toString() : '';
    const text = isHtmlFile(path) ? whole.replace(LINK_TARGET, '') : whole;
    const names = [...new Set(text.match(FILE_NAME))].map(decoded);
    const files = names.flatMap((name) => byName.get(name) ?? []);
    const mentions = { text, files, runsCode: SCRIPT.test(path) || /<script|<iframe/i.test(text) };
    read.set(path, mentions);
    return mentions;
  }

  const closures = new Map<string, Set<string>>();
  for (const page of pages) {
    const closure = new Set([page]);
    // The set grows while it is read.
    for (const path of closure)
      for (const file of (await mentionsOf(path)).files) closure.add(file);
    closures.set(page, closure);
  }

  // Where no file names a changed one, a script may load it by a name that it works out.
  const isNamed = (path: string): boolean => [...closures.values()].some((all) => all.has(path));
  const hasStray = changed.some((path) => !isHtmlFile(path) && !isNamed(path));
  const composes = new Map<string, boolean>();
  for (const [path, { text, runsCode }] of read) {
    composes.set(path, runsCode && (hasStray || changed.some((file) => mayCompose(text, file))));
  }
  const isTouched = (path: string): boolean => changed.includes(path) || !!composes.get(path);
  return new Set(pages.filter((page) => ![...(closures.get(page) ?? [])].some(isTouched)));
}
