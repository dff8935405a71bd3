// A poster is judged by limits in its own spec. To loosen them ends a finding, and mends nothing.

import { isDeepStrictEqual } from 'node:util';
import { parse as parseColour } from 'culori';
import { z } from 'zod';
import { leastTypeOn } from '../../poster/repair/options.ts';
import { type EditedFile, minus } from './source.ts';
import { readSpec } from './words.ts';

const limitsSchema = z.object({
  canvas: z.object({ width: z.number(), height: z.number() }),
  background: z.string().optional(),
  constraints: z
    .object({
      maxLines: z.number().optional(),
      minFontSize: z.number().optional(),
      safeArea: z.unknown().optional(),
    })
    .default({}),
  elements: z.array(
    z.object({
      type: z.string(),
      content: z.string(),
      source: z.string().optional(),
      maxLines: z.number().optional(),
    }),
  ),
});

type Limits = z.infer<typeof limitsSchema>;

const wordsIn = (content: string): string => content.replace(/\s/g, '');

function hasMoreLines(head: Limits, fixed: Limits): boolean {
  const limitsFor = ({ elements, constraints }: Limits, words: string): number[] =>
    elements
      .filter(({ content }) => wordsIn(content) === words)
      .map(({ maxLines }) => maxLines ?? constraints.maxLines ?? Infinity)
      .sort((a, b) => a - b);
  return head.elements.some(({ content }) => {
    const words = wordsIn(content);
    const had = limitsFor(head, words);
    return words !== '' && limitsFor(fixed, words).some((now, at) => now > (had[at] ?? Infinity));
  });
}

function picturesOf({ elements }: Limits): string[] {
  return elements
    .filter(({ type }) => type === 'image' || type === 'qr')
    .map(({ type, source, content }) => `${type} ${source ?? content}`);
}

/** Of the poster's background, however its colour is spelt. A template's own is opaque. */
function opacityOf({ background }: Limits): number {
  const colour = parseColour(background?.trim().toLowerCase() ?? '');
  return colour?.alpha ?? 1;
}

function describeLoosening(head: Limits, fixed: Limits): string | undefined {
  if (!isDeepStrictEqual(head.canvas, fixed.canvas)) return 'changes the canvas';
  if (!isDeepStrictEqual(head.constraints.safeArea, fixed.constraints.safeArea)) {
    return 'changes the safe area';
  }
  if (hasMoreLines(head, fixed)) return 'raises or drops a maxLines';
  if (opacityOf(fixed) < opacityOf(head)) {
    return 'makes the background transparent, on which contrast is not judged';
  }
  const floor = fixed.constraints.minFontSize ?? Infinity;
  const least = Math.min(leastTypeOn(head.canvas), head.constraints.minFontSize ?? Infinity);
  if (floor < least) return `lets type shrink to ${floor} px, where it needs ${least} px`;
  const [lost] = minus(picturesOf(head), picturesOf(fixed));
  return lost && `replaces the ${lost}`;
}

export function findLoosenedPoster({ path, head, fixed }: EditedFile): string | undefined {
  // An invalid spec is for the gate to refuse.
  const [had, has] = [head, fixed].map((text) => limitsSchema.safeParse(readSpec(path, text)).data);
  const what = had && has && describeLoosening(had, has);
  return what && `it ${what}, in the poster ${path}. Make it fit what the author asked for`;
}
