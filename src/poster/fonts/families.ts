import { HAN_LANGUAGES, type HanLanguage, hanLanguageOf } from './language.ts';

export interface Family {
  name: string;
  /** A dependency, unless it is among the pinned packages that are fetched on first use. */
  package: string;
  /** The characters that it is used for, which are known without fetching it. */
  serves: RegExp;
  /** Which of the package's style sheets declares the files. */
  styleSheet?: string;
}

const ANY = /./su;
const EUROPEAN =
  /[\p{scx=Latin}\p{scx=Greek}\p{scx=Cyrillic}\u02b0-\u02ff\u2000-\u20cf\u2100-\u218f\u2190-\u2193]|[\u0300-\u036f]/u;
const EAST_ASIAN =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Bopomofo}\u3000-\u33ff\ufe10-\ufe1f\ufe30-\ufe6f\uff00-\uffef]/u;
const KOREAN = new RegExp(`\\p{scx=Hangul}|${EAST_ASIAN.source}`, 'u');
const ARABIC = /[\p{scx=Arabic}\u0600-\u06ff\ufd3e-\ufdff]/u;
const SIGNS = /[\u2000-\u2bff\u{1d400}-\u{1d7ff}\u{1f000}-\u{1fbff}]/u;

function fontsource(name: string, serves: RegExp, scope = '@fontsource-variable'): Family {
  return { name, package: `${scope}/${name.toLowerCase().replaceAll(' ', '-')}`, serves };
}

export const EMOJI: Family = {
  ...fontsource('Noto Color Emoji', /[\p{Emoji}\p{Emoji_Component}]/u, '@fontsource'),
  // The package's subsets hold only SVG glyphs, which Chromium leaves blank. The whole font has COLR.
  styleSheet: 'emoji.css',
};

const SANS = fontsource('Manrope', ANY);
const LATIN_FACES: Record<string, { family: Family; hasSerifs: boolean }> = {
  sans: { family: SANS, hasSerifs: false },
  serif: { family: fontsource('Lora', ANY), hasSerifs: true },
  display: { family: fontsource('Bricolage Grotesque', ANY), hasSerifs: false },
  rounded: { family: fontsource('Nunito', ANY), hasSerifs: false },
  elegant: { family: fontsource('Playfair Display', ANY), hasSerifs: true },
  condensed: { family: fontsource('Oswald', ANY), hasSerifs: false },
};

export const FACES: string[] = Object.keys(LATIN_FACES);

const REGIONS: Record<HanLanguage, string> = {
  'zh-Hans': 'SC',
  'zh-Hant': 'TC',
  ja: 'JP',
  ko: 'KR',
};

const OTHER_SCRIPTS = [
  fontsource('Noto Sans Hebrew', /\p{scx=Hebrew}/u),
  fontsource('Noto Sans Thai', /[\u0e00-\u0e7f]/u),
  fontsource('Noto Sans Devanagari', /\p{scx=Devanagari}/u),
  EMOJI,
  fontsource('Inter', EUROPEAN),
  fontsource('Noto Sans Symbols 2', SIGNS, '@fontsource'),
  fontsource('Noto Sans Symbols', SIGNS),
  fontsource('Noto Sans Math', SIGNS, '@fontsource'),
];

/** The built-in families that a text is drawn with, in the order in which they are tried. */
export function stackOf(face: string, text: string, language?: string): Family[] {
  const { family, hasSerifs } = LATIN_FACES[face] ?? { family: SANS, hasSerifs: false };
  const eastAsian = [hanLanguageOf(text, language), ...HAN_LANGUAGES].map((each) =>
    fontsource(
      `Noto ${hasSerifs ? 'Serif' : 'Sans'} ${REGIONS[each]}`,
      each === 'ko' ? KOREAN : EAST_ASIAN,
    ),
  );
  const arabic = fontsource(hasSerifs ? 'Noto Naskh Arabic' : 'Noto Sans Arabic', ARABIC);
  const stack = [family, SANS, ...eastAsian, arabic, ...OTHER_SCRIPTS];
  return [...new Map(stack.map((each) => [each.name, each])).values()];
}
