import { CHECKS } from '../checks/index.ts';
import type { Severity } from '../report/schema.ts';
import type { Defect } from './defect.ts';
import type { Settings } from './settings.ts';
import type { Visit } from './visit.ts';

const hasNoBase = ({ job }: Visit): boolean => !job.base || job.isMoved === true;

/** All defects. What a new page inherits from a layout that other pages share is old. */
export function inheritStatus(visits: Visit[]): Defect[] {
  const defects = visits.flatMap((visit) => visit.defects);
  const newRoutes = new Set(visits.filter(hasNoBase).map(({ job }) => job.route));
  const worst = new Map<string, number>();
  for (const { likenesses, amount, status } of defects) {
    for (const name of status === 'existing' ? likenesses : []) {
      worst.set(name, Math.max(amount, worst.get(name) ?? 0));
    }
  }
  return defects.map((defect) => {
    const olds = defect.likenesses.flatMap((name) => worst.get(name) ?? []);
    const check = CHECKS.find(({ id }) => id === defect.rule);
    if (!newRoutes.has(defect.route) || !check || olds.length < defect.likenesses.length)
      return defect;
    const before = Math.max(...olds);
    const isWorse = defect.amount - before > check.tolerance(before);
    return isWorse ? defect : { ...defect, status: 'existing', picture: undefined };
  });
}

export const PEERS_AT_ONCE = 3;

const wasNotOpened = ({ job }: Visit): boolean => job.isUntouched === true;

function sharedStart(a: string, b: string): number {
  const end = [...a].findIndex((character, index) => character !== b[index]);
  return end === -1 ? a.length : end;
}

export function nearestTo(route: string, visits: Visit[]): Visit[] {
  const nearness = ({ job }: Visit): number => sharedStart(job.route, route);
  return visits.toSorted((a, b) => nearness(b) - nearness(a));
}

/** A new page's defect that no other page is known to have had. */
export function findDoubtful(
  visits: Visit[],
  matters: (severity: Severity) => boolean,
): Defect | undefined {
  const isNew = new Set(visits.filter(hasNoBase).map(({ job }) => job.route));
  return inheritStatus(visits).find(
    ({ route, status, severity }) => isNew.has(route) && status === 'new' && matters(severity),
  );
}

/**
 * A new page may have its defects from a page that needed no check. This has the nearest of those
 * checked after all, until nothing blocks or none is left. Only `room` more pages are opened.
 */
export async function consultPeers(
  visits: Visit[],
  settings: Settings,
  check: (visit: Visit) => Promise<Visit>,
  room: number = Number.POSITIVE_INFINITY,
): Promise<void> {
  let left = room;
  for (let round = 0; ; round++) {
    const doubtful = findDoubtful(
      visits,
      (severity) => round === 0 || settings.wouldBlock(severity),
    );
    if (!doubtful) return;
    const nearest = nearestTo(
      doubtful.route,
      visits.filter(({ isUnchanged }) => isUnchanged),
    );
    const affordable = new Set(nearest.filter(wasNotOpened).slice(0, left));
    const peers = nearest
      .filter((peer) => !wasNotOpened(peer) || affordable.has(peer))
      .slice(0, PEERS_AT_ONCE);
    left -= peers.filter(wasNotOpened).length;
    if (peers.length === 0) return;
    await Promise.all(
      peers.map(async (peer) => {
        visits[visits.indexOf(peer)] = await check(peer);
      }),
    );
  }
}
