// With no contract, opens the menus, dialogs, tabs and disclosures that a change touched.

import { BaseFailure } from '../probe/stage.ts';
import { firstLineOf } from '../report/errors.ts';
import type { Coverage } from '../report/schema.ts';
import type { Defect } from './defect.ts';
import { type Expedition, explorePage } from './explore-page.ts';
import type { ExtraResult } from './extras.ts';
import type { VisitContext } from './look.ts';
import type { Visit } from './visit.ts';
import { withRecall } from './with-stage.ts';

// For one app, at each of the two widths.
const MAX_PAGES = 10;
const MAX_CLICKS = 30;
const MAX_STATES = 12;
const MAX_NAMED = 5;
const SUBJECT = 'opened states';

const isCertain = ({ leads = [] }: Visit): boolean => leads.some((lead) => lead.isCertain);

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

function copyOf(expedition: Expedition): Expedition {
  const { files, code, ...spent } = expedition;
  return { files, code, ...structuredClone(spent) };
}

/** Runs a page's work when the machine has room for it. */
type Schedule = (work: () => Promise<void>) => Promise<void>;

/** The pages at one width, one after the other, since each spends what the last one left. */
class Journey {
  expedition: Expedition;
  readonly defects: Defect[] = [];
  /** Ends with the last page that was added. */
  progress: Promise<void> = Promise.resolve();
  private pages = 0;

  constructor(
    width: number,
    private readonly context: VisitContext,
    private readonly schedule: Schedule,
    private readonly failures: Map<string, Coverage>,
  ) {
    this.expedition = {
      width,
      files: context.files,
      code: { scripts: new Map(), old: new Set() },
      taken: new Set(),
      pictured: new Set(),
      clicksLeft: MAX_CLICKS,
      statesLeft: MAX_STATES,
      checked: 0,
      overBudget: [],
      unsteady: [],
    };
  }

  add(visit: Visit): void {
    this.progress = this.progress.then(() => this.schedule(() => this.open(visit)));
  }

  private async open(visit: Visit): Promise<void> {
    const { expedition, context } = this;
    const { job } = visit;
    const canClick = expedition.clicksLeft > 0 || isCertain(visit);
    if (this.pages++ >= MAX_PAGES || expedition.statesLeft === 0 || !canClick) {
      expedition.overBudget.push(job.route);
      return;
    }
    try {
      const subject = { job, variant: {}, exploredAt: expedition.width };
      const found = await withRecall(subject, context, async (stage) => {
        // An attempt whose cache proves stale must have spent nothing.
        this.expedition = copyOf(expedition);
        const { pictured } = this.expedition;
        function wantsPicture(name: string): boolean {
          const isFirst = !pictured.has(name);
          pictured.add(name);
          return isFirst;
        }
        const defects = await explorePage(stage, { ...context, wantsPicture }, this.expedition);
        return { value: defects, defects, isUsual: true };
      });
      this.defects.push(...found);
    } catch (error) {
      this.failures.set(job.route, failureOf(job.route, error));
    }
  }
}

export interface Explorer {
  /** Call in the pages' order. One that surely opens something changed is begun at once. */
  offer(visit: Visit): void;
  /** The others get what those leave of the budget. */
  finish(visits: Visit[]): Promise<ExtraResult>;
}

export function createExplorer(context: VisitContext, schedule: Schedule): Explorer {
  const { viewports } = context.settings;
  const failures = new Map<string, Coverage>();
  const widths = new Set([Math.max(...viewports), Math.min(...viewports)]);
  const journeys = [...widths].map((width) => new Journey(width, context, schedule, failures));
  const seen = new Set<string>();

  /** A trigger that many pages share takes only one of them along. */
  function take(visit: Visit): void {
    const { size } = seen;
    for (const { key } of visit.leads ?? []) seen.add(key);
    if (seen.size === size) return;
    for (const journey of journeys) journey.add(visit);
  }

  return {
    offer(visit) {
      if (isCertain(visit)) take(visit);
    },
    async finish(visits) {
      for (const visit of [...visits.filter(isCertain), ...visits]) take(visit);
      await Promise.all(journeys.map(({ progress }) => progress));
      const coverage = coverageOf(journeys.map(({ expedition }) => expedition));
      return {
        defects: journeys.flatMap(({ defects }) => defects),
        coverage: [...coverage, ...failures.values()],
      };
    },
  };
}
