// What every format says about a finding's place and views. Its strings are raw: escape them.

import { groupBy, unique } from '../report/lists.ts';
import type { Finding, Location, View } from '../report/schema.ts';
import { count, listSome } from './plain.ts';

const MAX_VIEW_LINES = 3;

/** For example `page-overflow ×3, broken-image ×1`, the most frequent first. */
export function countByRule(findings: Finding[]): string {
  return groupBy(findings, (finding) => finding.rule)
    .toSorted(([, a], [, b]) => b.length - a.length)
    .map(([rule, group]) => `${rule} ×${group.length}`)
    .join(', ');
}

export function describeLocation({ path, line }: Location): string {
  return `${path}:${line}`;
}

/** The views that earned a finding its status. A new finding may have old views too. */
export function decidingViews(finding: Finding): View[] {
  const deciding = finding.views.filter((view) => view.status === finding.status);
  return deciding.length > 0 ? deciding : finding.views;
}

/** For example ` at 320–611 px (dark)`, to follow a route. */
export function describeConditions({ widths, variant, state }: View): string {
  const ranges = widths.map(([from, to]) => (from === to ? `${from}` : `${from}–${to}`));
  const at = ranges.length > 0 ? ` at ${ranges.join(', ')} px` : '';
  const where = variant ? `${at} (${variant})` : at;
  return state ? `${where}, ${state}` : where;
}

/** Where a finding shows, in a few lines however many pages it is on. */
export function summariseViews(finding: Finding): string[] {
  const groups = groupBy(decidingViews(finding), describeConditions);
  const routesOf = (views: View[]) => unique(views.map((view) => view.route));
  const shown = groups.length > MAX_VIEW_LINES ? MAX_VIEW_LINES - 1 : MAX_VIEW_LINES;
  const lines = groups
    .slice(0, shown)
    .map(([conditions, views]) => listSome(routesOf(views)) + conditions);
  const rest = groups.slice(shown).flatMap(([, views]) => views);
  if (rest.length > 0) lines.push(`and ${count(rest.length, 'more view')}`);
  return lines;
}

/** One view for each of a finding's pictures, those that decided its status first. */
export function picturedViews(finding: Finding): (View & { image: string })[] {
  const views = [...decidingViews(finding), ...finding.views];
  return groupBy(views, (view) => view.image ?? '').flatMap(([image, [first]]) =>
    image && first ? [{ ...first, image }] : [],
  );
}
