import { posix } from 'node:path';
import picomatch from 'picomatch';
import { type Change, touchedPaths } from '../change/change.ts';
import { guardGlobs } from '../config/glob-guard.ts';
import { decode } from './lines.ts';

/** What `.gitattributes` says of a path. False where it says that the file is not so. */
export type Marks = Partial<Record<'generated' | 'vendored', boolean>>;

interface Entry {
  pattern: string;
  covers(path: string): boolean;
  marks: Marks;
}

const LINE = /^\s*(?:"([^"]+)"|([^\s#!]\S*))\s+(.*)$/;
const MARK = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;

export function parseLine(line: string, folder: string): Entry[] {
  const [, quoted, bare, attributes = ''] = LINE.exec(line) ?? [];
  const pattern = quoted ?? bare;
  if (!pattern || !attributes.includes('linguist-')) return [];
  const marks: Marks = {};
  for (const attribute of attributes.split(/\s+/)) {
    const [, sign, name, value] = MARK.exec(attribute) ?? [];
    if (name !== 'generated' && name !== 'vendored') continue;
    marks[name] = sign === '!' ? undefined : sign === '' && value !== 'false';
  }
  // As in git, a pattern with no slash matches at any depth, and braces mean nothing.
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
  const options = { dot: true, nobrace: true, noextglob: true };
  const matches = guardGlobs([glob], picomatch(glob, options));
  const prefix = folder === '.' ? '' : `${folder}/`;
  return [
    {
      pattern,
      marks,
      covers: (path) => path.startsWith(prefix) && matches(path.slice(prefix.length)),
    },
  ];
}

/** Reads the base's `.gitattributes` files, as the head's are the change's own claim. */
export async function readMarks(change: Change): Promise<(path: string) => Marks> {
  const changed = touchedPaths(change);
  const files = (await change.listFiles('base'))
    .filter((path) => posix.basename(path) === '.gitattributes')
    .filter((file) => changed.some((path) => path.startsWith(file.replace(/[^/]+$/, ''))))
    // The deepest file has the last word.
    .sort((a, b) => a.length - b.length);
  const entries: Entry[] = [];
  for (const file of files) {
    const content = await change.readFile('base', file);
    const lines = content ? decode(content).split('\n') : [];
    entries.push(...lines.flatMap((line) => parseLine(line, posix.dirname(file))));
  }
  return (path) => {
    const found = entries.filter(({ covers }) => covers(path));
    return Object.assign({}, ...found.map(({ marks }) => marks));
  };
}
