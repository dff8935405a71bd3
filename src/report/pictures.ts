import type { Outcome } from './schema.ts';

/** Every place in a report that can name a picture. */
export function picturePlaces({ findings, coverage }: Outcome): { image?: string }[] {
  return [
    ...findings.flatMap(({ views }) => views),
    ...coverage.flatMap(({ pictures = [] }) => pictures),
  ];
}
