import type { Defect, PosterCheck, PosterFacts } from './defect.ts';
import { noSpace, outsideSafeArea, tightFit, tooManyLines } from './fit.ts';
import { overlap } from './overlap.ts';
import { leakedPlaceholder, lowContrast, missingGlyph, unreadableQr } from './reading.ts';

const CHECKS: PosterCheck[] = [
  noSpace,
  tooManyLines,
  outsideSafeArea,
  tightFit,
  overlap,
  missingGlyph,
  lowContrast,
  leakedPlaceholder,
  unreadableQr,
];

export function findDefects(facts: PosterFacts): Defect[] {
  return CHECKS.flatMap((check) => check(facts));
}
