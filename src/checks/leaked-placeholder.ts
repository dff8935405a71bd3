import { isVisible, visibleInkOf } from '../browser/content.ts';
import { keyOf, quote } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import type { Box, Scene } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { judge, type Occurrence, type Verdict } from './shared/mentions.ts';

interface Leak {
  pattern: RegExp;
  advice: string;
  /** A field may hold or suggest this on purpose, as in an editor of mail templates. */
  typable?: true;
}

const MISSING_VALUE = 'Give the value a default, or leave the text out until the value is there';
const MODEL_TEXT = "Keep the model's answer only, without its prompt, preamble or code fence";

const LEAKS: Leak[] = [
  { pattern: /\[object [A-Z]\w+\]/, advice: 'Show a field of the object, not the object' },
  { pattern: /(?<![_-])undefined(?![\p{L}_-]{3})/u, advice: MISSING_VALUE },
  { pattern: /(?<!\p{L})NaN(?!\p{L}{3})/u, advice: MISSING_VALUE },
  { pattern: /\bInvalid Date\b/, advice: MISSING_VALUE },
  {
    pattern: /\{\{\s*[\w$][^{}]{0,60}\}\}|\$\{[\w$.]+\}|<%=?\s*[\w.]+\s*%>|\{%\s*\w[^%]{0,60}%\}/,
    advice:
      'The template was not filled in. Check the name, and that the text goes through the template engine',
    typable: true,
  },
  { pattern: /(^|\s)```(\w+\b|\s|$)/, advice: MODEL_TEXT },
  {
    pattern:
      /\bAs an AI(?: language)? model\b|^You are an? (?:helpful|expert|friendly) [\w ]{0,30}(?:assistant|copywriter)\b|^(?:Sure|Certainly)[,!] here(?:'s| is| are) (?:the|an?|your|some)\b|<\|(?:im_start|im_end|endoftext)\|>|\[\/?INST\]/i,
    advice: MODEL_TEXT,
  },
];

interface Found extends Occurrence {
  advice: string;
  verdict: Verdict;
}

function textOf(box: Box): string {
  const { text, attributes } = box.element;
  if (text) return visibleInkOf(box).length > 0 ? text : '';
  const inField = attributes.placeholder;
  return inField && isVisible(box) ? inField : '';
}

/** Every suspect term in a text, whether it leaked or is only talked about. */
export function leaksIn(text: string): (Occurrence & Omit<Leak, 'pattern'>)[] {
  return LEAKS.filter(({ pattern }) => pattern.test(text)).flatMap(({ pattern, ...leak }) =>
    [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))].map(({ 0: term, index }) => ({
      ...leak,
      before: text.slice(0, index),
      term,
      after: text.slice(index + term.length),
    })),
  );
}

function findLeaks(text: string, box: Box, scene: Scene): Found[] {
  const isField = /^(input|select)$/.test(box.element.tag);
  return leaksIn(text).map((leak) => {
    const verdict = judge(leak, box, scene);
    const mayBeTyped = verdict === 'leak' && isField && leak.typable;
    return { ...leak, verdict: mayBeTyped ? 'unsure' : verdict };
  });
}

function describe(box: Box, found: Found, { elements }: Scene): Candidate {
  const { before, term, after, advice, verdict } = found;
  const leak = quote(term.trim(), 48);
  const lead = before.length > 24 ? `…${before.slice(-24).replace(/^\S* /, '')}` : before;
  const around = quote(lead + term + after, 72);
  const area = box.lines.length > 0 ? enclose(box.lines) : box.rect;
  return {
    box,
    cause: `${keyOf(elements, box.index)} ${leak}`,
    amount: 1,
    message: `The page shows ${leak} as text${around === leak ? '' : `, in ${around}`}`,
    advice,
    marks: [{ area, note: `${leak} in place of a value` }],
    doubt: verdict === 'unsure' ? 'the text may be meant as it stands' : undefined,
  };
}

export const leakedPlaceholder: SceneCheck = {
  id: 'leaked-placeholder',
  summary: '`undefined`, `NaN` or `{{name}}` as text',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find(scene) {
    return scene.boxes.flatMap((box): Candidate[] => {
      const text = textOf(box);
      if (!text) return [];
      const leaks = findLeaks(text, box, scene).filter(({ verdict }) => verdict !== 'mention');
      const found = leaks.find(({ verdict }) => verdict === 'leak') ?? leaks[0];
      return found ? [describe(box, found, scene)] : [];
    });
  },
};
