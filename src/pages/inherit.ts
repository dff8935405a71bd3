import { CHECKS } from '../checks/index.ts';
import type { Defect } from './defect.ts';
import type { Visit } from './visit.ts';

/** All defects. What a new page inherits from a layout that other pages share is old. */
export function inheritStatus(visits: Visit[]): Defect[] {
  const defects = visits.flatMap((visit) => visit.defects);
  const newRoutes = new Set(
    visits.filter(({ job }) => !job.base || job.isMoved).map(({ job }) => job.route),
  );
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
