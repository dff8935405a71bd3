// With no contract, opens the menus, dialogs, tabs and disclosures that a change touched.

import { BaseFailure } from '../probe/stage.ts';
import { firstLineOf } from '../report/errors.ts';
import type { Coverage } from '../report/schema.ts';
import type { Defect } from './defect.ts';
import { type Expedition, explorePage } from './explore-page.ts';
import type { ExtraResult } from './extras.ts';
import type { VisitContext } from './look.ts';
import type { Visit } from './visit.ts';
import { withStage } from './with-stage.ts';

// For one app, at each of the two widths.
const MAX_PAGES = 10;
const MAX_CLICKS = 30;
const MAX_STATES = 12;
const MAX_NAMED = 5;
const SUBJECT = 'opened states';

/** A trigger that many pages share takes only one of them along. */
function worthOpening(visits: Visit[]): Visit[] {
  const isCertain = ({ leads = [] }: Visit): boolean => leads.some((lead) => lead.isCertain);
  const seen = new Set<string>();
  return visits
    .toSorted((a, b) => Number(isCertain(b)) - Number(isCertain(a)))
    .filter(({ leads = [] }) => {
      const { size } = seen;
      for (const { key } of leads) seen.add(key);
      return seen.size > size;
    });
}

function listed(names: string[]): string {
  const all = [...new Set(names)];
  const named = all.slice(0, MAX_NAMED).join(', ');
  return all.length > MAX_NAMED ? `${named} and ${all.length - MAX_NAMED} more` : named;
}

function coverageOf(expeditions: Expedition[]): Coverage[] {
  const overBudget = listed(expeditions.flatMap((one) => one.overBudget));
  const unsteady = listed(expeditions.flatMap((one) => one.unsteady));
  const reason = [
    overBudget && `the budget left out ${overBudget}. Write a contract for those that matter`,
    unsteady && `${unsteady} did not open a second time`,
  ]
    .filter(Boolean)
    .join('; ');
  if (!reason && expeditions.every(({ checked }) => checked === 0)) return [];
  return [{ kind: 'step', subject: SUBJECT, state: 'checked', ...(reason && { reason }) }];
}

function failureOf(route: string, error: unknown): Coverage {
  const cause = firstLineOf(error);
  const step = { kind: 'step', subject: `${SUBJECT} of ${route}` } as const;
  if (error instanceof BaseFailure)
    return { ...step, state: 'skipped', reason: `on the base ${cause}` };
  return { ...step, state: 'failed', reason: `${cause}. To open nothing, set explore: false` };
}

export async function explore(visits: Visit[], context: VisitContext): Promise<ExtraResult> {
  const { pool, settings, files } = context;
  if (!settings.config.explore) return { defects: [], coverage: [] };
  const pages = worthOpening(visits);
  const widths = new Set([Math.max(...settings.viewports), Math.min(...settings.viewports)]);
  const expeditions = [...widths].map(
    (width): Expedition => ({
      width,
      files,
      code: { scripts: new Map(), old: new Set() },
      taken: new Set(),
      clicksLeft: MAX_CLICKS,
      statesLeft: MAX_STATES,
      checked: 0,
      overBudget: [],
      unsteady: [],
    }),
  );
  const failures = new Map<string, Coverage>();

  async function travel(expedition: Expedition): Promise<Defect[]> {
    const defects: Defect[] = [];
    // The widths run side by side, and the picture must not depend on which is faster.
    const pictured = new Set<string>();
    function wantsPicture(name: string): boolean {
      const isFirst = !pictured.has(name);
      pictured.add(name);
      return isFirst;
    }
    for (const [index, { job, leads = [] }] of pages.entries()) {
      const canClick = expedition.clicksLeft > 0 || leads.some(({ isCertain }) => isCertain);
      if (index >= MAX_PAGES || expedition.statesLeft === 0 || !canClick) {
        expedition.overBudget.push(job.route);
        continue;
      }
      try {
        const found = await withStage(job, {}, pool, settings, (stage) =>
          explorePage(stage, { ...context, wantsPicture }, expedition),
        );
        defects.push(...found);
      } catch (error) {
        failures.set(job.route, failureOf(job.route, error));
      }
    }
    return defects;
  }

  const defects = (await Promise.all(expeditions.map(travel))).flat();
  return { defects, coverage: [...coverageOf(expeditions), ...failures.values()] };
}
