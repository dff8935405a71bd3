import { PAGE_GONE } from '../checks/ids.ts';
import { findingId } from '../report/id.ts';
import { isAccountedFor } from '../report/reach.ts';
import type { Finding, Location } from '../report/schema.ts';
import { identityOf } from '../site/route-kinds.ts';
import type { Settings } from './settings.ts';
import type { Visit } from './visit.ts';

/** A page that the base had, and a page of the head on which its loss shows. */
export interface Loss {
  target: string;
  route: string;
  location?: Location;
  /** Present where the page is still wanted, and fails. */
  cause?: string;
}

/** Those that crash, are listed, or are still linked. To remove a page with its links is no loss. */
export function lossesIn(visits: Visit[]): Loss[] {
  return visits.flatMap(({ job, gone }): Loss[] => {
    if (!gone) return [];
    const { route: target, isRequired } = job;
    if (gone.isCrash || isRequired) return [{ target, route: target, cause: gone.cause }];
    const leadsThere = (link: string): boolean => identityOf(link) === identityOf(target);
    return visits
      .filter(
        ({ coverage, arrival }) => isAccountedFor(coverage) && arrival?.links.some(leadsThere),
      )
      .map((visit) => ({ target, route: visit.job.route }));
  });
}

/** One finding for each loss. Those of one page share an id, so the Report joins them. */
export function pageGoneFindings(losses: Loss[], settings: Settings): Finding[] {
  if (settings.config.rules[PAGE_GONE] === 'off') return [];
  return losses
    .filter(({ route }) => !settings.isAllowed(PAGE_GONE, route, []))
    .map(({ target, route, location, cause }) => ({
      id: findingId(PAGE_GONE, target),
      rule: PAGE_GONE,
      severity: settings.severityOf(PAGE_GONE, 'error'),
      status: 'new',
      message: cause
        ? `${target} no longer works: ${cause}`
        : `${target} is gone, and pages still link to it`,
      advice: cause
        ? 'Open it on this branch, and fix what the server reports'
        : 'Point the links at the new page, remove them, or bring the page back',
      ...(location && { location }),
      edits: [],
      views: [{ route, widths: [settings.range], status: 'new' }],
    }));
}
