import type { Range } from '../probe/plan.ts';
import type { Observer, Stop } from './observer.ts';
import type { Suspect } from './status.ts';

/** Widths visited for one page's ranges. Past it, a range ends at the last width known to fail. */
const MAX_PROBES = 120;

/** The runs of neighbouring stops at which a suspect was seen. */
export function sampledRanges({ seen }: Suspect, stops: Stop[]): Range[] {
  const widths = new Set(seen.map(({ width }) => width));
  const ranges: Range[] = [];
  let open: Range | undefined;
  for (const { width } of stops) {
    if (!widths.has(width)) open = undefined;
    else if (open) open[1] = width;
    else {
      open = [width, width];
      ranges.push(open);
    }
  }
  return ranges;
}

/** Returns a function that bisects the ends of a suspect's ranges. Suspects share the probes. */
export function createBisector(
  observer: Observer,
  stops: Stop[],
): (suspect: Suspect) => Promise<Range[]> {
  const tracksAt = new Map<number, Set<string>>();

  async function shows(width: number, tracks: string[]): Promise<boolean> {
    if (!tracksAt.has(width)) {
      await observer.stage.goTo(width);
      tracksAt.set(width, new Set((await observer.glance()).map(({ track }) => track)));
    }
    return tracks.some((track) => tracksAt.get(width)?.has(track));
  }

  async function lastFailing(
    from: number,
    towards: number | undefined,
    tracks: string[],
  ): Promise<number> {
    let [failing, fine] = [from, towards ?? from];
    while (Math.abs(fine - failing) > 1 && tracksAt.size < MAX_PROBES) {
      const middle = Math.floor((failing + fine) / 2);
      if (await shows(middle, tracks)) failing = middle;
      else fine = middle;
    }
    // Pixels read at a later stop can show that the first one fails too.
    const endsAtFirst = from > failing && failing - 1 === stops[0]?.width;
    return endsAtFirst && (await shows(fine, tracks)) ? fine : failing;
  }

  return async (suspect) => {
    const ranges = sampledRanges(suspect, stops);
    // What a page has logged stays logged, at whatever width it is then.
    const sighting = suspect.seen[0]?.sighting;
    if (sighting?.check.steady && !sighting.candidate.box) return ranges;

    const tracks = [...new Set(suspect.seen.map((entry) => entry.sighting.track))];
    const exact: Range[] = [];
    for (const [first, last] of ranges) {
      const below = stops.findLast(({ width }) => width < first)?.width;
      const above = stops.find(({ width }) => width > last)?.width;
      exact.push([await lastFailing(first, below, tracks), await lastFailing(last, above, tracks)]);
    }
    return exact;
  };
}
