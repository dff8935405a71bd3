// Decides from the whole sweep which defects are new.

import type { Stop } from './observer.ts';
import { isWorse, type Sighting } from './sightings.ts';

/** An old defect that now reaches this much further along the widths is clearly worse. */
const MAX_SPREAD_PX = 100;

/** All sightings of one defect on one page, with one status. */
export interface Suspect {
  status: 'new' | 'existing';
  group: string;
  /** Every sighting, with the width at which it was made. */
  seen: { width: number; sighting: Sighting }[];
  /** Those that make it new. */
  telling: Suspect['seen'];
}

type Run = Suspect['seen'];

/** Sightings of one track at neighbouring stops. */
function runsOf(stops: Stop[]): Run[] {
  const runs: Run[] = [];
  let open = new Map<string, Run>();
  for (const { width, sightings } of stops) {
    const next = new Map<string, Run>();
    for (const sighting of sightings) {
      const run = next.get(sighting.track) ?? open.get(sighting.track) ?? [];
      if (run.length === 0) runs.push(run);
      run.push({ width, sighting });
      next.set(sighting.track, run);
    }
    open = next;
  }
  return runs;
}

const isHarmlessCopy = ({ isCopy, candidate, check }: Sighting): boolean =>
  isCopy === true && (candidate.severity ?? check.severity) !== 'error';

function tellingIn(run: Run): Run {
  const old = run.filter(
    ({ sighting }) => sighting.before !== undefined || isHarmlessCopy(sighting),
  );
  if (old.length === 0) return run;
  return run.filter(({ width, sighting }) => {
    if (isHarmlessCopy(sighting)) return false;
    if (sighting.before !== undefined) return isWorse(sighting);
    // Rewording moves the width at which an old defect ends, by a little.
    const hasSpread = old.every((other) => Math.abs(other.width - width) > MAX_SPREAD_PX);
    const isLarge = sighting.check.tolerance(0) > 0 && isWorse(sighting);
    return hasSpread || isLarge;
  });
}

export function judge(stops: Stop[]): Suspect[] {
  const suspects = new Map<string, Suspect>();
  for (const run of runsOf(stops)) {
    const telling = tellingIn(run);
    const status = telling.length > 0 ? 'new' : 'existing';
    for (const { group, seen } of groupRun(telling.length > 0 ? telling : run, run)) {
      const suspect = suspects.get(`${status} ${group}`) ?? {
        status,
        group,
        seen: [],
        telling: [],
      };
      suspect.seen.push(...seen);
      suspect.telling.push(...telling.filter((entry) => seen.includes(entry)));
      suspects.set(`${status} ${group}`, suspect);
    }
  }
  return [...suspects.values()];
}

/** One element can have another cause at another width, such as another pair of colours. */
function groupRun(deciding: Run, run: Run): Pick<Suspect, 'group' | 'seen'>[] {
  const groups = [...new Set(deciding.map(({ sighting }) => sighting.group))];
  const { check, key } = (run[0] as Run[number]).sighting;
  // In layout, a cause that changes with the width is one fluid size.
  if (!check.steady) {
    return [{ group: groups.length > 1 ? `${check.id} ${key}` : (groups[0] as string), seen: run }];
  }
  return groups.map((group) => ({
    group,
    seen: run.filter(({ sighting }) => sighting.group === group),
  }));
}

/** Whether a sighting from another look at the page is of this suspect. */
export function isOf({ group, telling }: Suspect, sighting: Sighting): boolean {
  return (
    sighting.group === group ||
    telling.some(
      (entry) => entry.sighting.track === sighting.track && entry.sighting.group === sighting.group,
    )
  );
}
