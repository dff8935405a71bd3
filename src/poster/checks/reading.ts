// Whether what has room can also be read.

import { quote } from '../../browser/naming.ts';
import { leaksIn } from '../../checks/leaked-placeholder.ts';
import { ratioNeededAt } from '../../checks/low-contrast.ts';
import { judgeText } from '../../checks/shared/mentions.ts';
import { type Defect, nameOf, type PosterCheck, px } from './defect.ts';

const MAX_LISTED = 8;

/** A letter with its marks counts as one, since one font must draw them all. */
function codeOf(cluster: string): string {
  const codes = [...cluster].map((each) =>
    (each.codePointAt(0) ?? 0).toString(16).padStart(4, '0'),
  );
  return `U+${codes.join('+').toUpperCase()}`;
}

export const missingGlyph: PosterCheck = ({ elements }) =>
  elements.flatMap((element): Defect[] => {
    const { missing } = element;
    if (missing.length === 0) return [];
    const codes = missing.slice(0, MAX_LISTED).map(codeOf).join(', ');
    const more = missing.length > MAX_LISTED ? ` and ${missing.length - MAX_LISTED} more` : '';
    const message = `No font has ${codes}${more}, in the ${nameOf(element)}`;
    const advice = 'Use other characters, or add a font that has them to the project';
    return [
      {
        rule: 'missing-glyph',
        severity: 'error',
        element,
        amount: missing.length,
        message,
        advice,
      },
    ];
  });

export const lowContrast: PosterCheck = ({ elements }) =>
  elements.flatMap((element): Defect[] => {
    const { text, contrast, content = '' } = element;
    // Emoji bring their own colours.
    if (!text || !contrast || !/[\p{L}\p{N}]/u.test(content)) return [];
    const needed = ratioNeededAt(text.fontSize, text.fontWeight);
    if (contrast.ratio >= needed) {
      if (!contrast.isCovered) return [];
      const message = `The ${nameOf(element)} does not show: something is painted over it`;
      const advice = 'Choose another template, or move what covers it behind the text';
      return [{ rule: 'overlap', severity: 'error', element, message, advice }];
    }
    const ratio = (Math.floor(contrast.ratio * 100) / 100).toFixed(2);
    const message = `The ${nameOf(element)} has a contrast of ${ratio}:1 (${contrast.text} on ${contrast.background}); it needs ${needed}:1`;
    const advice = `Choose a palette, a style or a picture that gives ${needed}:1 or more`;
    const amount = needed / contrast.ratio;
    return [{ rule: 'low-contrast', severity: 'error', element, amount, message, advice }];
  });

export const leakedPlaceholder: PosterCheck = ({ elements }) =>
  elements.flatMap((element): Defect[] => {
    const leaks = leaksIn(element.content ?? '').filter((leak) => judgeText(leak) !== 'mention');
    const leak = leaks.find((each) => judgeText(each) === 'leak') ?? leaks[0];
    if (!leak) return [];
    const severity = judgeText(leak) === 'leak' ? 'error' : 'warning';
    const message = `The ${nameOf(element)} holds ${quote(leak.term.trim(), 48)} in place of a value`;
    return [{ rule: 'leaked-placeholder', severity, element, message, advice: leak.advice }];
  });

export const unreadableQr: PosterCheck = ({ elements }) =>
  elements.flatMap((element): Defect[] => {
    const { type, decoded, content = '', box } = element;
    if (type !== 'qr' || decoded === content) return [];
    const problem = decoded === undefined ? 'cannot be read' : `reads as ${quote(decoded)}`;
    const message = `The ${nameOf(element)} ${problem} in the picture`;
    const advice = `It holds ${Buffer.byteLength(content)} bytes in ${px(box.height)}. Shorten it, or give it a higher priority or a larger canvas`;
    return [{ rule: 'unreadable-qr', severity: 'error', element, message, advice }];
  });
