import type { PageJob } from '../../pages/pages.ts';
import { LIMITS } from '../../report/limits.ts';
import type { Coverage } from '../../report/schema.ts';
import { createNamesake } from '../../site/itinerary.ts';

const MAX_PAGES = LIMITS.pages;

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

export function createBudget(changedPaths: string[], maxPages: number = MAX_PAGES): Budget {
  const isNamesake = createNamesake(changedPaths);
  const chanceOf = ({ route, base }: PageJob): number => Number(!base || isNamesake(route));
  const reason = `only ${maxPages} pages are opened in a run. Narrow them with pages or excludePages`;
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
