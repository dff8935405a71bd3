import { PAGE_GONE } from '../checks/ids.ts';
import type { Config } from '../config/schema.ts';
import { createSettings } from '../pages/settings.ts';
import { findingId } from '../report/id.ts';
import type { Finding } from '../report/schema.ts';
import type { DeadLink } from '../site/links.ts';

/** One finding for each link. Those to one page share an id, so the Report joins them. */
export function pageGoneFindings(links: DeadLink[], config: Config): Finding[] {
  if (config.rules[PAGE_GONE] === 'off') return [];
  const settings = createSettings(config, {});
  return links
    .filter(({ route }) => !settings.isAllowed(PAGE_GONE, route, []))
    .map(({ target, route, path, line }) => ({
      id: findingId(PAGE_GONE, target),
      rule: PAGE_GONE,
      severity: settings.severityOf(PAGE_GONE, 'error'),
      status: 'new',
      message: `${target} is gone, and pages still link to it`,
      advice: 'Point the links at the new page, remove them, or bring the page back',
      location: { path, line, endLine: line },
      edits: [],
      views: [{ route, widths: [settings.range], status: 'new' }],
    }));
}
