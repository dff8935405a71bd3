import { EMOJI, stackOf } from './families.ts';
import { type FontFace, type FontFile, filesOf, fontFile, INVISIBLE } from './files.ts';

export { FACES } from './families.ts';
export { hanLanguageOf } from './language.ts';

/** A font of the project's own, which texts name by `face`. */
export interface ProjectFont {
  face: string;
  /** Absolute. */
  file: string;
  /** One weight or a range, as in CSS. Without it, the file serves every weight. */
  weight?: number | string;
}

export interface ProvidedFonts {
  /** Only the subsets that the texts need. */
  faces: FontFace[];
  /** The characters that no font has, each once. */
  missing: string;
  /**
   * Puts a question mark for each missing character. Chromium would turn to the machine's fonts,
   * and it crashes where there are none.
   */
  drawable(text: string): string;
  /** The families that draw one of the texts, in order of first use. */
  familiesOf(text: string, face: string): string[];
}

interface Candidate {
  serves: RegExp;
  files(): Promise<FontFile[]>;
}

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
const AS_EMOJI = /^\p{Emoji_Presentation}(?!\ufe0e)|^\p{Emoji}\ufe0f/u;

/** A name that is safe in a style sheet, and that no built-in family has. */
function projectFamily(face: string): string {
  return `Project ${face.replace(/[^\w-]/gu, (character) => `_${character.codePointAt(0)}`)}`;
}

/** The CSS font stack of a face. The text, or else the language, decides the forms of Han. */
export function fontFamily(face: string, language?: string, text = ''): string {
  const names = [projectFamily(face), ...stackOf(face, text, language).map(({ name }) => name)];
  return names.map((name) => `'${name}'`).join(', ');
}

function projectFile({ face, file, weight = '1 1000' }: ProjectFont): FontFile {
  const declared = { family: projectFamily(face), weight: String(weight), file };
  return fontFile(declared, 'Give one WOFF2, WOFF, TTF or OTF font.');
}

/** The one space that is drawn as a line. */
const OGHAM_SPACE = '\u1680';

const nameOf = ({ family, file }: FontFace): string => `${family}\n${file}`;

/** Where subsets overlap the last one wins, so their order must not depend on the text. */
const byName = (a: FontFace, b: FontFace): number => (nameOf(a) < nameOf(b) ? -1 : 1);

/** As a browser does, takes the first family of which one file has the whole cluster. */
async function facesFor(characters: string[], candidates: Candidate[]): Promise<FontFace[]> {
  const wanted = characters.map((character) => character.codePointAt(0) ?? 0);
  for (const { serves, files } of candidates) {
    if (!characters.every((character) => serves.test(character))) continue;
    const likely = (await files()).filter(({ mayHave }) => wanted.every(mayHave));
    const read = await Promise.all(likely.map((file) => file.read()));
    const able = read.filter(({ codePoints }) => wanted.every((each) => codePoints.has(each)));
    const faces = able.map(({ face }) => face).sort(byName);
    if (faces.length > 0) return [...new Map(faces.map((face) => [face.weight, face])).values()];
  }
  return [];
}

function clustersOf(text: string): Set<string> {
  // Lines are measured by the font of the space, so every text needs that one.
  const segments = graphemes.segment(`${text.normalize().replace(/[\t\n\r]/g, ' ')}\n `);
  return new Set(Array.from(segments, ({ segment }) => segment).filter((each) => each !== '\n'));
}

/** Finds the font files that draw the texts. Throws a PosterFailure where one cannot be had. */
export async function provideFonts(
  texts: { face: string; text: string }[],
  projectFonts: ProjectFont[] = [],
  language?: string,
): Promise<ProvidedFonts> {
  const faces = new Map<string, FontFace>();
  const missing = new Set<string>();
  const families = new Map<string, Set<string>>();
  for (const { face, text } of texts) {
    const own = projectFonts.filter((font) => font.face === face).map(projectFile);
    const stack = stackOf(face, text, language);
    const used = new Set<string>();
    families.set(JSON.stringify([text, face]), used);
    for (const cluster of clustersOf(text)) {
      const visible = [...cluster].filter((character) => !INVISIBLE.test(character));
      if (visible.length === 0) continue;
      const builtIn = (AS_EMOJI.test(cluster) ? [EMOJI, ...stack] : stack).map((family) => ({
        serves: family.serves,
        files: () => filesOf(family),
      }));
      const found = await facesFor(visible, [
        { serves: /./su, files: async () => own },
        ...builtIn,
      ]);
      const isInked = cluster.trim() !== '' || cluster === OGHAM_SPACE;
      if (found.length === 0 && isInked) missing.add(cluster);
      for (const each of found) {
        faces.set(nameOf(each), each);
        if (isInked) used.add(each.family);
      }
    }
  }
  return {
    faces: [...faces.values()].sort(byName),
    missing: [...missing].join(''),
    drawable(text) {
      if (missing.size === 0) return text;
      const clusters = Array.from(graphemes.segment(text), ({ segment }) => segment);
      return clusters.map((each) => (missing.has(each.normalize()) ? '?' : each)).join('');
    },
    familiesOf: (text, face) => [...(families.get(JSON.stringify([text, face])) ?? [])],
  };
}
