import { isVisible, visibleInkOf } from '../browser/content.ts';
import { keyOf, quote } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { isCodeSample } from './shared/text.ts';

interface Leak {
  pattern: RegExp;
  advice: string;
}

const MISSING_VALUE = 'Give the value a default, or leave the text out until the value is there';
const MODEL_TEXT = "Keep the model's answer only, without its prompt, preamble or code fence";

const LEAKS: Leak[] = [
  { pattern: /\[object [A-Z]\w+\]/, advice: 'Show a field of the object, not the object' },
  { pattern: /(?<![\p{L}_-])undefined(?![\p{L}_-]{3})/u, advice: MISSING_VALUE },
  { pattern: /(?<!\p{L})NaN(?!\p{L}{3})/u, advice: MISSING_VALUE },
  { pattern: /\bInvalid Date\b/, advice: MISSING_VALUE },
  {
    pattern: /\{\{\s*[\w$][^{}]{0,60}\}\}|\$\{[\w$.]+\}|<%=?\s*[\w.]+\s*%>|\{%\s*\w[^%]{0,60}%\}/,
    advice:
      'The template was not filled in. Check the name, and that the text goes through the template engine',
  },
  { pattern: /(^|\s)```(\w+\b|\s|$)/, advice: MODEL_TEXT },
  {
    pattern:
      /\bAs an AI(?: language)? model\b|^You are an? (?:helpful|expert|friendly) [\w ]{0,30}(?:assistant|copywriter)\b|^(?:Sure|Certainly)[,!] here(?:'s| is| are) (?:the|an?|your|some)\b|<\|(?:im_start|im_end|endoftext)\|>|\[\/?INST\]/i,
    advice: MODEL_TEXT,
  },
];

/** Words after or before which a term is being talked about, not shown as a value. */
const MENTION_BEFORE =
  /(["“‘'`]|\b(or|and|nor|an|the|as|than|not|be|been|remains?|left|returns?|returned|returning|yields?|gives?|becomes?|means?|like|value|type|use|write|insert|placeholders?|variables?|syntax|with|null,))\s*$/i;
const MENTION_AFTER =
  /^\s*(["”’'`]|(or|and|is|means|behaviou?rs?|values?|variables?|references?|symbols?|terms?|propert(y|ies)|errors?|index|placeholders?|syntax)\b)/i;
const VALUE_SIGN = /[$€£¥#:=@]\s?$/;
const SHORT_TEXT_WORDS = 8;

function textOf(box: Box): string {
  const { text, attributes } = box.element;
  if (visibleInkOf(box).length > 0) return text;
  return isVisible(box) ? (attributes.value ?? '') : '';
}

/** A value that leaked, a mention, or something between. */
function judge(text: string, match: RegExpExecArray): 'leak' | 'mention' | 'unsure' {
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + match[0].length);
  const isShort = text.split(' ').length <= SHORT_TEXT_WORDS;
  const isWord = /^(undefined|NaN|Invalid Date)$/.test(match[0]);
  if (VALUE_SIGN.test(before) && (isShort || !before.trimEnd().endsWith(':'))) return 'leak';
  if (
    MENTION_BEFORE.test(before) ||
    (isWord && MENTION_AFTER.test(after) && !/,\s*$/.test(before))
  ) {
    return isWord || /["“‘'`]$/.test(before) || !isShort ? 'mention' : 'unsure';
  }
  if (!isWord) return 'leak';
  // "The result is undefined" may be a sentence that somebody wrote.
  if (/\b(is|are|was|were)\s+$/.test(before)) return isShort ? 'unsure' : 'mention';
  return isShort || /,\s*$/.test(before) || /^[%!]/.test(after) ? 'leak' : 'unsure';
}

export const leakedPlaceholder: SceneCheck = {
  id: 'leaked-placeholder',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find({ boxes, elements }) {
    return boxes.flatMap((box): Candidate[] => {
      if (!box.element.text && !box.element.attributes.value) return [];
      const text = textOf(box);
      for (const { pattern, advice } of LEAKS) {
        const match = pattern.exec(text);
        const verdict = match && judge(text, match);
        if (!match || verdict === 'mention' || isCodeSample(box)) continue;
        const leak = quote(match[0].trim(), 48);
        const around = quote(text.slice(Math.max(0, match.index - 24)), 72);
        const ink = visibleInkOf(box);
        return [
          {
            box,
            cause: `${keyOf(elements, box.index)} ${leak}`,
            amount: 1,
            message: `The page shows ${leak} as text${around === leak ? '' : `, in ${around}`}`,
            advice,
            marks: [
              {
                area: ink.length > 0 ? enclose(box.lines) : box.rect,
                note: `${leak} in place of a value`,
              },
            ],
            doubt: verdict === 'unsure' ? 'the sentence may be meant as it stands' : undefined,
          },
        ];
      }
      return [];
    });
  },
};
