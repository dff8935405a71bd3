import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'fontkit';
import { parse } from 'postcss';
import { messageOf } from '../../report/errors.ts';
import { openCache } from '../../sandbox/cache.ts';
import { PosterFailure } from '../failure.ts';
import type { Family } from './families.ts';
import { fontPackageFolder } from './fetch.ts';

/** What an `@font-face` rule says. */
export interface FontFace {
  family: string;
  /** One weight or a range, as in CSS. */
  weight: string;
  unicodeRange: string;
  file: string;
}

export interface FontFile {
  /** False where the file surely lacks it. Costs no reading. */
  mayHave(codePoint: number): boolean;
  /** The range is what the file really maps, so a page draws with it exactly what we expect. */
  read(): Promise<{ face: FontFace; codePoints: Set<number> }>;
}

/** Joiners, selectors and tags: drawn as nothing, but part of their neighbour's cluster. */
export const INVISIBLE = /(?!\p{L})\p{Default_Ignorable_Code_Point}/u;

const SPACE = 0x20;
/**
 * Rare spaces, the soft hyphen and marks of direction, which a browser makes from a font's space.
 * If no face claims them it asks the machine, and crashes where that has no fonts.
 */
const FROM_THE_SPACE =
  'U+a0,U+ad,U+34f,U+61c,U+180e,U+2000-200b,U+200e-200f,U+202a-202f,U+205f-206f,U+3000,U+feff';

const characterMaps = openCache<number[]>('character-maps');
const packages = new Map<string, FontFile[]>();

/** Stored, because a large font takes long to unpack. */
async function characterMapOf(file: string): Promise<number[]> {
  const { size, mtimeMs } = statSync(file);
  const stored = await characterMaps.get([file, size, mtimeMs]);
  if (stored) return stored;
  const font = create(readFileSync(file));
  if (!('characterSet' in font)) throw new Error('it is a collection of fonts');
  const mapped = font.characterSet.filter((codePoint) => font.hasGlyphForCodePoint(codePoint));
  await characterMaps.set([file, size, mtimeMs], mapped);
  return mapped;
}

function toUnicodeRange(codePoints: Set<number>): string {
  const ranges: string[] = [];
  for (const first of [...codePoints].sort((a, b) => a - b)) {
    if (codePoints.has(first - 1)) continue;
    let last = first;
    while (codePoints.has(last + 1)) last++;
    ranges.push(`U+${first.toString(16)}${last > first ? `-${last.toString(16)}` : ''}`);
  }
  return ranges.join(',');
}

function parseUnicodeRange(range: string): (codePoint: number) => boolean {
  const spans = [...range.matchAll(/U\+(\w+)(?:-(\w+))?/gi)].map(
    ([, first = '', last = first]) => ({
      first: Number.parseInt(first, 16),
      last: Number.parseInt(last, 16),
    }),
  );
  return (codePoint) => spans.some(({ first, last }) => first <= codePoint && codePoint <= last);
}

export function fontFile(
  declared: Omit<FontFace, 'unicodeRange'>,
  advice: string,
  mayHave: FontFile['mayHave'] = () => true,
): FontFile {
  let contents: Awaited<ReturnType<FontFile['read']>> | undefined;
  return {
    mayHave,
    async read() {
      if (contents) return contents;
      const mapped = await characterMapOf(declared.file).catch((error) => {
        const cause = `Could not read the font ${declared.file}: ${messageOf(error)}.`;
        throw new PosterFailure(`${cause} ${advice}`, { cause: error });
      });
      const codePoints = new Set(mapped.filter(mayHave));
      const blanks = codePoints.has(SPACE) ? `,${FROM_THE_SPACE}` : '';
      const unicodeRange = toUnicodeRange(codePoints) + blanks;
      contents = { face: { ...declared, unicodeRange }, codePoints };
      return contents;
    },
  };
}

function declaredFiles(family: Family, folder: string): FontFile[] {
  const files: FontFile[] = [];
  const css = readFileSync(join(folder, family.styleSheet ?? 'index.css'), 'utf8');
  parse(css).walkAtRules('font-face', (rule) => {
    const values: Record<string, string> = {};
    rule.walkDecls(({ prop, value }) => {
      values[prop] = value;
    });
    const file = join(folder, /url\((.*?)\)/.exec(values.src ?? '')?.[1] ?? '');
    const isDeclared = parseUnicodeRange(values['unicode-range'] ?? 'U+0-10ffff');
    // A font of one weight stands for all, or Chromium would smear it to look bold.
    const weight = values['font-weight']?.includes(' ') ? values['font-weight'] : '1 1000';
    const mayHave = (codePoint: number): boolean => {
      const character = String.fromCodePoint(codePoint);
      return (family.serves.test(character) || INVISIBLE.test(character)) && isDeclared(codePoint);
    };
    const advice = `Delete ${folder}, and install or run again.`;
    files.push(fontFile({ family: family.name, weight, file }, advice, mayHave));
  });
  return files;
}

/** A built-in family's subsets. Fetches its package on first use. */
export async function filesOf(family: Family): Promise<FontFile[]> {
  const folder = await fontPackageFolder(family.package);
  const files = packages.get(folder) ?? declaredFiles(family, folder);
  packages.set(folder, files);
  return files;
}
