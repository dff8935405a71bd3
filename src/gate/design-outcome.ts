// Turns the comparison of a page with its design into findings and coverage.

import { keyOf } from '../browser/naming.ts';
import type { Outside } from '../browser/outside.ts';
import { createTabPool, type PoolOptions } from '../browser/pool.ts';
import { DESIGN_MISMATCH } from '../checks/ids.ts';
import type { Inspection, Studio } from '../design/inspect.ts';
import type { Mismatch } from '../design/mismatch.ts';
import { closeUp, writeOverviews } from '../design/pictures.ts';
import type { Defect } from '../pages/defect.ts';
import { toFindings } from '../pages/findings.ts';
import { conditionsOf, type Settings } from '../pages/settings.ts';
import { firstLineOf } from '../report/errors.ts';
import { findingId } from '../report/id.ts';
import type { Outcome } from '../report/schema.ts';

/** The wrong design yields hundreds of mismatches, and each picture takes time. */
const MAX_CLOSE_UPS = 50;

export interface ComparisonContext {
  /** Names the comparison in coverage. */
  subject: string;
  route: string;
  settings: Settings;
  out: string;
}

/** Close its pool when done. */
export function openStudio(
  { config, sizeAt }: Settings,
  outside: Outside,
  login: Pick<PoolOptions, 'access' | 'cdp'> = {},
): Studio {
  const timeoutMs = config.pageTimeout * 1000;
  const pool = createTabPool({ ...conditionsOf(config), outside, timeoutMs, ...login });
  return { pool, sizeAt, masks: config.mask };
}

export function failedDesign(subject: string, error: unknown): Outcome {
  const reason = firstLineOf(error);
  return { findings: [], coverage: [{ kind: 'design', subject, state: 'failed', reason }] };
}

function identityOf({ property, element }: Mismatch, { page }: Inspection): string {
  return `${property} ${keyOf(page.scene.elements, element ?? -1)}`;
}

/** Each mismatch of the base excuses one of the head: the same, as large, and on no more elements. */
function findOld(head: Inspection, base: Inspection | undefined): Set<Mismatch> {
  const old = new Set<Mismatch>();
  if (!base) return old;
  for (const excuse of base.mismatches) {
    const same = head.mismatches.find(
      (mismatch) =>
        !old.has(mismatch) &&
        mismatch.reading === excuse.reading &&
        mismatch.count <= excuse.count &&
        identityOf(mismatch, head) === identityOf(excuse, base),
    );
    if (same) old.add(same);
  }
  return old;
}

async function defectsOf(
  head: Inspection,
  base: Inspection | undefined,
  { subject, route, settings }: ComparisonContext,
): Promise<Defect[]> {
  const { scene } = head.page;
  const old = findOld(head, base);
  const counts = new Map<string, number>();
  const defects: Defect[] = [];
  let closeUps = 0;
  for (const mismatch of head.mismatches) {
    const { message, advice, selector, element = -1 } = mismatch;
    const identity = identityOf(mismatch, head);
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    if (settings.isAllowed(DESIGN_MISMATCH, route, [scene.boxOf.get(element)])) continue;
    const key = `${subject} ${identity} ${counts.get(identity)}`;
    const isPictured = !old.has(mismatch) && closeUps++ < MAX_CLOSE_UPS;
    defects.push({
      rule: DESIGN_MISMATCH,
      key,
      group: key,
      likenesses: [],
      status: old.has(mismatch) ? 'existing' : 'new',
      severity: settings.severityOf(DESIGN_MISMATCH, 'warning'),
      message,
      advice,
      route,
      widths: [[scene.width, scene.width]],
      selector: selector ?? head.page.sketch.root.selector,
      amount: 0,
      picture: isPictured ? await closeUp(head, mismatch) : undefined,
    });
  }
  return defects;
}

/** Writes the pictures too. Without a base, every mismatch is new. */
export async function outcomeOfInspection(
  head: Inspection,
  base: Inspection | undefined,
  context: ComparisonContext,
): Promise<Outcome> {
  const { subject, out } = context;
  const findings = await toFindings(await defectsOf(head, base, context), { out });
  const id = findingId(DESIGN_MISMATCH, subject);
  const pictures = await writeOverviews(await head.overviews(), out, id);
  const reason = head.notes.join('; ');
  return {
    findings,
    coverage: [{ kind: 'design', subject, state: 'checked', ...(reason && { reason }), pictures }],
  };
}
