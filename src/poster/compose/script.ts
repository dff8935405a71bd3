// What a text's script asks of its typesetting.
import escapeHtml from 'escape-html';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/u;
/** Letter spacing tears these apart, and their marks need taller lines. */
const JOINED = /[\p{sc=Arabic}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Tamil}\p{sc=Thai}]/u;

const LONG_PHRASE = 8;
const WORDS = new Intl.Segmenter('zh', { granularity: 'word' });

export const isFullWidth = (text: string): boolean => FULL_WIDTH.test(text);
export const isJoined = (text: string): boolean => JOINED.test(text);

/** By most of its letters, so that an Arabic sentence may start with a Latin brand. */
export function isRightToLeft(text: string): boolean {
  const letters = text.match(/\p{L}/gu) ?? [];
  const count = letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length;
  return RIGHT_TO_LEFT.test(letters[0] ?? '') || count > letters.length / 2;
}

/** The pieces between which a line may break. Chinese and Japanese words stay whole. */
export function piecesOf(line: string): string[] {
  const pieces: string[] = [];
  let mayBreak = true;
  let wasUnspaced = false;
  for (const { segment, isWordLike } of WORDS.segment(line)) {
    const opens = /^[\p{Ps}\p{Pi}\p{Sc}]/u.test(segment);
    const last = pieces.at(-1);
    // A Japanese particle or ending belongs to the word before it.
    const clings = /^\p{sc=Hiragana}{1,2}$/u.test(segment) && (last ?? '').length < LONG_PHRASE;
    const starts = (isWordLike || opens) && !clings;
    const isUnspaced = UNSPACED.test(segment) || /[\u3001-\u303f\uff01-\uff60]/.test(segment);
    const isNew = mayBreak && starts && (isUnspaced || wasUnspaced);
    if (last === undefined || last.endsWith(' ') || isNew) pieces.push(segment);
    else pieces[pieces.length - 1] = last + segment;
    mayBreak = !opens;
    wasUnspaced = isUnspaced;
  }
  return pieces;
}

/** Escaped text, for `word-break: keep-all`, with a chance to break between its words. */
export function withBreaks(text: string): string {
  if (!UNSPACED.test(text)) return escapeHtml(text);
  const lines = text.split('\n').map((line) => piecesOf(line).map(escapeHtml).join('<wbr>'));
  return lines.join('\n');
}
