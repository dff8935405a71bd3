// No verdict rests on the cache alone: what it said of the base is held against the live base.

import type { Stage } from '../probe/stage.ts';
import type { Defect } from './defect.ts';
import type { Settings } from './settings.ts';

export interface VerifyContext {
  settings: Settings;
  /** The findings of this run that a live base has borne out on some page. */
  verified: Set<string>;
}

export interface Claims {
  defects: Defect[];
  /** False where the page is not simply there on both sides. */
  isUsual: boolean;
}

/** Findings that cannot block get one sample in a run. */
const ANY_WARNING = 'warning';

/** Throws StaleMemory. */
export async function verifyRecalled(
  stage: Stage,
  { defects, isUsual }: Claims,
  { settings, verified }: VerifyContext,
): Promise<void> {
  const { widths = [], isInDoubt } = stage.memory ?? {};
  const isNew = ({ status }: Defect): boolean => status === 'new';
  const isGrave = ({ severity }: Defect): boolean => settings.wouldBlock(severity);
  const claimOf = (defect: Defect): string =>
    isGrave(defect) ? `${defect.status} ${defect.group}` : ANY_WARNING;
  // A blocker that is excused as old is verified on one page and at one width.
  const claims = defects.filter((defect) => isNew(defect) || isGrave(defect));
  const open = claims.filter((defect) => !verified.has(claimOf(defect)));
  // At once, or the pages that are checked beside this one would each be a sample too.
  if (open.some((defect) => !isGrave(defect))) verified.add(ANY_WARNING);
  const decidingWidth = ({ witness, widths: ranges }: Defect): number => {
    const seenAt = witness?.width ?? ranges[0]?.[0] ?? Infinity;
    return Math.max(Math.min(...widths), ...widths.filter((width) => width <= seenAt));
  };

  const needsAll =
    isInDoubt || !isUsual || defects.some((defect) => isNew(defect) && isGrave(defect));
  await stage.verify(needsAll ? widths : open.map(decidingWidth));
  for (const defect of open) verified.add(claimOf(defect));
}
