// Joins the defects of all pages into findings: one cause, one finding.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StackFrame } from '../browser/log.ts';
import { annotate } from '../images/annotate.ts';
import type { Range } from '../probe/plan.ts';
import { findingId } from '../report/id.ts';
import type { Finding, Location, View } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import type { Defect } from './defect.ts';

export interface FindingOptions {
  /** The report's folder. */
  out: string;
  locate?(frame: StackFrame): Location | undefined;
}

/** Defects are one finding if they share a key, or share a cause and a status. */
function cluster(defects: Defect[]): Defect[][] {
  const parents = new Map<string, string>();
  const rootOf = (name: string): string => {
    let root = name;
    while (parents.has(root)) root = parents.get(root) as string;
    return root;
  };
  const keyName = ({ rule, key }: Defect): string => `${rule} ${key}`;
  const newKeys = new Set(defects.filter(({ status }) => status === 'new').map(keyName));
  for (const defect of defects) {
    // An old view of a new finding must not pull in the other old defects of its cause.
    if (defect.status === 'existing' && newKeys.has(keyName(defect))) continue;
    const [a, b] = [rootOf(keyName(defect)), rootOf(`${defect.status}: ${defect.group}`)];
    if (a !== b) parents.set(b, a);
  }

  const clusters = new Map<string, Defect[]>();
  for (const defect of defects) {
    const members = clusters.get(rootOf(keyName(defect))) ?? [];
    members.push(defect);
    clusters.set(rootOf(keyName(defect)), members);
  }
  return [...clusters.values()];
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

/** One view for each page, variant and status. */
function viewsOf(defects: Defect[]): View[] {
  const views = new Map<string, View>();
  for (const { route, variant, status, widths, selector } of defects) {
    const name = JSON.stringify([route, variant, status]);
    const view = views.get(name) ?? { route, widths: [], status, variant, selector };
    view.widths = mergeRanges([...view.widths, ...widths]);
    views.set(name, view);
  }
  return [...views.values()];
}

async function toFinding(members: Defect[], { out, locate }: FindingOptions): Promise<Finding> {
  const ordered = members.toSorted(
    (a, b) =>
      Number(b.status === 'new') - Number(a.status === 'new') ||
      SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
      Number(!a.picture) - Number(!b.picture),
  );
  const lead = ordered[0] as Defect;
  const { rule, severity, status, message, advice } = lead;
  const id = findingId(rule, lead.key);
  const views = viewsOf(ordered);
  if (lead.picture && views[0]) {
    views[0].image = `images/${id}.png`;
    await writeFile(join(out, views[0].image), await annotate(lead.picture));
  }
  const location = lead.frame && locate?.(lead.frame);
  return {
    id,
    rule,
    severity,
    status,
    message,
    advice,
    ...(location && { location }),
    edits: [],
    views,
  };
}

export function toFindings(defects: Defect[], options: FindingOptions): Promise<Finding[]> {
  return Promise.all(cluster(defects).map((members) => toFinding(members, options)));
}
