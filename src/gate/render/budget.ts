import type { PageJob } from '../../pages/pages.ts';
import { LIMITS } from '../../report/limits.ts';
import type { Coverage } from '../../report/schema.ts';
import { createNamesake } from '../../site/itinerary.ts';

const MAX_PAGES = LIMITS.pages;
const NEXT_STEP = 'Narrow them with pages or excludePages';

export interface Budget {
  /** The jobs that there is room for. Where there is none for all, those most likely hit. */
  afford(jobs: PageJob[]): PageJob[];
  /** How many more pages may be opened. */
  room(): number;
  exceeded: Coverage[];
}

/** For a trial: room for a few pages, and no word of the rest. */
export function createTrialBudget(pages: number): Budget {
  return { ...createBudget([], pages), exceeded: [] };
}

/** A plan past the limit cannot pass, so it is refused before its first page and not after its last. */
export function refusePlan(jobs: PageJob[]): string | undefined {
  const { length } = jobs.filter(({ isUntouched }) => !isUntouched);
  if (length <= MAX_PAGES) return undefined;
  return `the change may reach ${length} pages, and only ${MAX_PAGES} are opened in a run. ${NEXT_STEP}`;
}

export function createBudget(changedPaths: string[], maxPages: number = MAX_PAGES): Budget {
  const isNamesake = createNamesake(changedPaths);
  const chanceOf = ({ route, base }: PageJob): number => Number(!base || isNamesake(route));
  const reason = `only ${maxPages} pages are opened in a run. ${NEXT_STEP}`;
  const exceeded: Coverage[] = [];
  let room = maxPages;
  return {
    exceeded,
    room: () => room,
    afford(jobs) {
      const opened = jobs.filter(({ isUntouched }) => !isUntouched);
      const dropped = new Set(opened.toSorted((a, b) => chanceOf(b) - chanceOf(a)).slice(room));
      room -= opened.length - dropped.size;
      for (const { route } of dropped) {
        exceeded.push({ kind: 'page', subject: route, state: 'failed', reason });
      }
      return jobs.filter((job) => !dropped.has(job));
    },
  };
}
