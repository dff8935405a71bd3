import type { FixOutcome, Outcome, Report } from './schema.ts';

function placesOfFix(outcome: FixOutcome): { image?: string }[] {
  return (['before', 'after'] as const).map((side) => ({
    get image() {
      return outcome[side];
    },
    set image(path) {
      outcome[side] = path;
    },
  }));
}

/** Every place in a report that can name a picture. */
export function picturePlaces(outcome: Outcome & Pick<Report, 'fix'>): { image?: string }[] {
  const { findings, coverage, posters = [], fix } = outcome;
  return [
    ...findings.flatMap(({ views }) => views),
    ...coverage.flatMap(({ pictures = [] }) => pictures),
    ...posters.flatMap((poster) => (poster.base ? [poster, poster.base] : [poster])),
    ...(fix?.outcomes ?? []).flatMap(placesOfFix),
  ];
}
