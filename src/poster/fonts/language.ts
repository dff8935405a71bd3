/** The languages that write Han characters, each in forms of its own. */
export const HAN_LANGUAGES = ['zh-Hans', 'zh-Hant', 'ja', 'ko'] as const;
export type HanLanguage = (typeof HAN_LANGUAGES)[number];

/** The first and last two-byte code of each language's national character set. */
const CHARACTER_SETS = {
  'zh-Hans': { encoding: 'gbk', from: 0xb0a1, to: 0xf7fe, lowestTrail: 0xa1 },
  'zh-Hant': { encoding: 'big5', from: 0xa440, to: 0xc67e, lowestTrail: 0x40 },
  ja: { encoding: 'euc-jp', from: 0xb0a1, to: 0xf4a6, lowestTrail: 0xa1 },
  ko: { encoding: 'euc-kr', from: 0xcaa1, to: 0xfdfe, lowestTrail: 0xa1 },
};
const repertoires = new Map<HanLanguage, Set<string>>();

function repertoireOf(language: HanLanguage): Set<string> {
  const known = repertoires.get(language);
  if (known) return known;
  const { encoding, from, to, lowestTrail } = CHARACTER_SETS[language];
  const bytes: number[] = [];
  for (let code = from; code <= to; code++) {
    const trail = code & 0xff;
    if (trail >= lowestTrail && trail < 0xff) bytes.push(code >> 8, trail, 0x20);
  }
  const repertoire = new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)));
  repertoires.set(language, repertoire);
  return repertoire;
}

function fromTag(tag = ''): HanLanguage | undefined {
  if (/^(zh.*-(hant|tw|hk|mo)|yue)\b/i.test(tag) && !/-hans\b/i.test(tag)) return 'zh-Hant';
  if (/^zh\b/i.test(tag)) return 'zh-Hans';
  return HAN_LANGUAGES.find((language) => tag.toLowerCase().split('-')[0] === language);
}

/**
 * Whose forms a text's Han characters take. Kana and hangul decide. Then comes the stated language,
 * unless another's character set has clearly more of the text.
 */
export function hanLanguageOf(text: string, stated?: string): HanLanguage {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return 'ja';
  if (/\p{sc=Hangul}/u.test(text)) return 'ko';
  const han = text.match(/\p{sc=Han}/gu) ?? [];
  const lacks = (language: HanLanguage): number =>
    han.filter((character) => !repertoireOf(language).has(character)).length;
  const preferred = fromTag(stated);
  // A name or a rare word may lie outside the set of its own language.
  if (preferred && lacks(preferred) <= Math.max(1, han.length / 10)) return preferred;
  return HAN_LANGUAGES.reduce((best, next) => (lacks(next) < lacks(best) ? next : best));
}
