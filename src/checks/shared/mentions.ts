// Tells a value that leaked into a text from a term that the text talks about.

import { visibleTextIn } from '../../browser/content.ts';
import { type Box, closest, type Scene, subtree } from '../../browser/scene.ts';
import { isCodeSample, isSetAsCode } from './text.ts';

export type Verdict = 'leak' | 'mention' | 'unsure';

/** A suspect term, and the text of its element on either side. */
export interface Occurrence {
  before: string;
  term: string;
  after: string;
}

const WORD = /^(undefined|NaN|Invalid Date)$/;
const QUOTE_BEFORE = /["“‘'`]$/;
const MENTION_BEFORE =
  /\b(or|and|nor|vs\.?|versus|an|the|as|than|not|be|been|what is|remains?|left|returns?|returned|returning|yields?|gives?|becomes?|means?|like|value|type|use|write|insert|placeholders?|variables?|syntax|with|null,)\s*$/i;
const MENTION_AFTER =
  /^\s*(["”’'`]|(or|and|vs|is|means|behaviou?rs?|values?|variables?|references?|symbols?|terms?|propert(y|ies)|errors?|index|placeholders?|syntax)\b)/i;
const UNION_TYPE = /(\b(string|number|boolean|null)|[\]>"']) \| $/;
const VALUE_SIGN = /[$€£¥#=@]\s?$/;
const LABEL_SIGN = /:\s?$/;
const REFERENCE_COLUMN = /^(default|type|returns?)( value)?$/i;
const SHORT_TEXT_WORDS = 8;

const isShort = (text: string): boolean => text.split(' ').length <= SHORT_TEXT_WORDS;

function judgeWord({ before, term, after }: Occurrence): Verdict {
  const short = isShort(before + term + after);
  const followsComma = /,\s*$/.test(before);
  if (MENTION_BEFORE.test(before) || UNION_TYPE.test(before)) return 'mention';
  if (MENTION_AFTER.test(after) && !followsComma) return 'mention';
  // "The result is undefined" may be a sentence that somebody wrote.
  if (/\b(is|are|was|were)\s+$/.test(before)) return short ? 'unsure' : 'mention';
  return short || followsComma || /^[%!]/.test(after) ? 'leak' : 'unsure';
}

function judgeWording(occurrence: Occurrence): Verdict {
  const { before, term, after } = occurrence;
  const short = isShort(before + term + after);
  if (LABEL_SIGN.test(before) && short) return 'leak';
  if (QUOTE_BEFORE.test(before)) return 'mention';
  if (WORD.test(term)) return judgeWord(occurrence);
  if (!MENTION_BEFORE.test(before)) return 'leak';
  return short ? 'unsure' : 'mention';
}

/** By the words alone, for a text that stands on no page. */
export function judgeText(occurrence: Occurrence): Verdict {
  return VALUE_SIGN.test(occurrence.before) ? 'leak' : judgeWording(occurrence);
}

/** A cell under “Default” or “Type” in the reference of an API. */
function isInReference(box: Box): boolean {
  const cell = closest(box, ({ element }) => element.tag === 'td');
  const table = closest(cell, ({ element }) => element.tag === 'table');
  if (!cell || !table) return false;
  const firstRow = subtree(table).find(({ element }) => element.tag === 'tr');
  const heading = firstRow?.children[cell.parent?.children.indexOf(cell) ?? 0];
  return heading !== undefined && REFERENCE_COLUMN.test(visibleTextIn(heading));
}

export function judge(occurrence: Occurrence, box: Box, scene: Scene): Verdict {
  if (isCodeSample(box)) return 'mention';
  // Before the font is asked, since prices are often set in a typewriter font too.
  if (/[$€£¥]$/.test(occurrence.before)) return 'leak';
  if (isSetAsCode(box, scene) || isInReference(box)) return 'mention';
  if (VALUE_SIGN.test(occurrence.before)) return 'leak';

  const isAlone = occurrence.before + occurrence.after === '';
  const isInProse = box.style.display === 'inline' && !isShort(box.parent?.element.text ?? '');
  if (isAlone && isInProse && WORD.test(occurrence.term)) {
    return /^(em|i|a|q|dfn|cite)$/.test(box.element.tag) ? 'mention' : 'unsure';
  }
  return judgeWording(occurrence);
}
