// Joins the defects of all pages into findings: one cause, one finding.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StackFrame } from '../browser/log.ts';
import { VISUAL_CHANGE } from '../checks/ids.ts';
import { annotateWithSides } from '../images/annotate.ts';
import type { Range } from '../probe/plan.ts';
import { digest, findingId } from '../report/id.ts';
import { groupBy } from '../report/lists.ts';
import type { Finding, Location, View } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import { softenConsequences } from './consequences.ts';
import type { Defect } from './defect.ts';

export interface FindingOptions {
  /** The report's folder. */
  out: string;
  locate?(frame: StackFrame): Location | undefined;
  /** Gives what it has learnt of a finding, such as its line and its edits. */
  blame?(defect: Defect): Promise<Partial<Finding>>;
  /** In a shard: where a defect stands among those of all pages. The merge then gives the ids. */
  placeOf?(defect: Defect): { page: number; place: number };
}

/** New before old and grave before mild. Otherwise the order of the pages stays. */
const byImportance = (a: Defect, b: Defect): number =>
  Number(b.status === 'new') - Number(a.status === 'new') ||
  SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity];

/** Defects with one cause are one finding, which takes its id from the foremost of them. */
function cluster(defects: Defect[], isShard: boolean): [string, Defect[]][] {
  const byId = new Map<string, Defect[]>();
  const byCause = groupBy(defects.toSorted(byImportance), ({ group }) => group);
  for (const [, members] of byCause) {
    const { rule, key, group } = members[0] as Defect;
    // Another defect on a like element is another finding. Changes of one element are one.
    const isTaken = rule !== VISUAL_CHANGE && byId.has(findingId(rule, key));
    const id = isTaken || isShard ? findingId(rule, key, group) : findingId(rule, key);
    byId.set(id, [...(byId.get(id) ?? []), ...members]);
  }
  return [...byId];
}

function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** One view for each page, variant, state and status. */
function viewsOf(defects: Defect[]): View[] {
  const views = new Map<string, View>();
  for (const { route, variant, state, status, widths, selector } of defects) {
    const name = JSON.stringify([route, variant, state?.name, status]);
    const view = views.get(name) ?? {
      route,
      widths: [],
      status,
      variant,
      selector,
      ...(state && { state: state.name }),
    };
    view.widths = mergeRanges([...view.widths, ...widths]);
    views.set(name, view);
  }
  return [...views.values()];
}

async function toFinding(
  id: string,
  members: Defect[],
  { out, locate, blame, placeOf }: FindingOptions,
): Promise<Finding> {
  const ordered = members.toSorted(
    (a, b) => byImportance(a, b) || Number(!a.picture) - Number(!b.picture),
  );
  const lead = ordered[0] as Defect;
  const { rule, severity, status, message, advice } = lead;
  const blamed = blame?.(lead.blamedAs ?? lead);
  const views = viewsOf(ordered);
  if (lead.picture && views[0]) {
    views[0].image = `images/${id}.png`;
    const { png, sides } = await annotateWithSides(lead.picture);
    if (sides) views[0].sides = sides;
    await writeFile(join(out, views[0].image), png);
  }
  const location = lead.location ?? (lead.frame && locate?.(lead.frame));
  const outcomes = [...new Set(members.flatMap((member) => member.outcomes ?? []))].sort();
  const foremost = members[0] as Defect;
  const part = placeOf && {
    cause: digest(foremost.group),
    plainId: findingId(rule, foremost.key),
    severity,
    ...placeOf(foremost),
    outcomes,
  };
  return {
    id,
    rule,
    severity,
    status,
    message,
    advice,
    ...(location && { location }),
    edits: [],
    ...(await blamed),
    views,
    ...(outcomes.length > 0 && { fingerprint: digest(outcomes.join()) }),
    ...(part && { part }),
  };
}

export async function toFindings(defects: Defect[], options: FindingOptions): Promise<Finding[]> {
  const findings = cluster(defects, options.placeOf !== undefined).map(([id, members]) =>
    toFinding(id, members, options),
  );
  return softenConsequences(await Promise.all(findings));
}
