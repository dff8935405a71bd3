import type { Outcome } from './schema.ts';

/** Every place in a report that can name a picture. */
export function picturePlaces(outcome: Outcome): { image?: string }[] {
  const { findings, coverage, posters = [] } = outcome;
  return [
    ...findings.flatMap(({ views }) => views),
    ...coverage.flatMap(({ pictures = [] }) => pictures),
    ...posters.flatMap((poster) => (poster.base ? [poster, poster.base] : [poster])),
  ];
}
