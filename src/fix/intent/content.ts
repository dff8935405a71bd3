// Holds the fixed pages against the head's: all that showed must still show.

import { openReportFolder } from '../../gate/report-folder.ts';
import { count } from '../../output/plain.ts';
import { listSheets, readSheet, type Sample, type Sheet } from '../../pages/inventory.ts';
import { isUnchanged } from '../../report/reach.ts';
import type { Coverage, Finding, Report } from '../../report/schema.ts';
import { type Circumstances, findLosses, type Loss } from './losses.ts';
import { squeeze } from './pairing.ts';

const MAX_TOLD = 3;
const DOWN = /^(error-screen|blank-page)$/;
const BROKEN = /^(page-error|console-error|request-failed|leaked-placeholder|missing-glyph)$/;

const isRouteOf = ({ app, route }: Sheet, named: string): boolean =>
  named === route || named === `${app}:${route}`;

function nameOf({ route, variant, state }: Sheet): string {
  return [route, variant && `in the variant ${variant}`, state].filter(Boolean).join(' ');
}

/** The head's renders that stand for a width: its own, or the two around it. */
function samplesAround(samples: Sample[], width: number): Sample[] {
  const below = samples.findLast((sample) => sample.width <= width);
  const above = samples.find((sample) => sample.width >= width);
  return [...new Set([below, above])].filter((sample) => sample !== undefined);
}

/** A loss counts only if it is one against both neighbours, since the head may differ between them. */
function lossesAt({ width, items }: Sample, had: Sample[], page: Circumstances): Loss[] {
  const [first = [], ...others] = samplesAround(had, width).map((sample) =>
    findLosses(sample.items, items, page),
  );
  return first.filter(({ item }) =>
    others.every((losses) => losses.some((other) => other.item.address === item.address)),
  );
}

function compare(sheet: Sheet, had: Sample[], has: Sample[], ended: Finding[]): string | undefined {
  const viewsOf = (rule: RegExp): Finding['views'] =>
    ended
      .filter((finding) => rule.test(finding.rule))
      .flatMap(({ views }) => views.filter(({ route }) => isRouteOf(sheet, route)));
  const wasDown = viewsOf(DOWN).length > 0;
  const page = {
    wasDown,
    wasBroken: wasDown || viewsOf(BROKEN).length > 0,
    onBase: new Set(sheet.base.flatMap(({ items }) => items.map(({ label }) => squeeze(label)))),
  };
  // Where two layouts showed at once, one of them has to go.
  const gaps = viewsOf(/^breakpoint-gap$/).flatMap(({ widths }) => widths);
  const failing = has
    .filter(({ width }) => !gaps.some(([first, last]) => width >= first && width <= last))
    .map((sample) => ({ width: sample.width, losses: lossesAt(sample, had, page) }))
    .filter(({ losses }) => losses.length > 0);
  const [first] = failing;
  if (!first) return undefined;

  const last = failing.at(-1)?.width;
  const widths = last === first.width ? `at ${last} px` : `from ${first.width} to ${last} px`;
  const told = first.losses.slice(0, MAX_TOLD).map(({ text }) => text);
  if (first.losses.length > MAX_TOLD) told.push(`and ${first.losses.length - MAX_TOLD} more`);
  return `it loses content on ${nameOf(sheet)} ${widths}: ${told.join('; ')}`;
}

/** For a page that the head's run checked and the fixed run did not. */
function compareUnchecked(sheet: Sheet, fixed: Report, ended: Finding[]): string | undefined {
  const entry = fixed.coverage.find(
    ({ kind, subject }: Coverage) => kind === 'page' && isRouteOf(sheet, subject),
  );
  const isGone = entry ? entry.state !== 'checked' && !isUnchanged(entry) : sheet.base.length === 0;
  if (isGone || (sheet.base.length === 0 && !sheet.state && !sheet.variant)) {
    return `the page ${sheet.route} can no longer be reached${entry?.reason ? `: ${entry.reason}` : ''}`;
  }
  // It is as on the base again.
  return compare(sheet, sheet.head, sheet.base, ended);
}

/** One sentence for each page that shows less than it did on the head. */
export async function listLosses(headFolder: string, fixedFolder: string): Promise<string[]> {
  const { report: head } = await openReportFolder(headFolder);
  const { report: fixed } = await openReportFolder(fixedFolder);
  const left = new Set(fixed.findings.map(({ id }) => id));
  const ended = head.findings.filter(({ id }) => !left.has(id));
  const [onHead, onFixed] = await Promise.all([listSheets(headFolder), listSheets(fixedFolder)]);

  async function compareSheets(name: string): Promise<string | undefined> {
    const was = onHead.includes(name) ? await readSheet(headFolder, name) : undefined;
    if (was && !onFixed.includes(name)) return compareUnchecked(was, fixed, ended);
    const now = await readSheet(fixedFolder, name);
    if (was) return compare(was, was.head, now.head, ended);
    // The change left this page as it was on the base, and the fix does not.
    const widths = now.base.map(({ width }) => width);
    const samples = now.head.filter(({ width }) => widths.includes(width));
    return compare(now, now.base, samples, ended);
  }

  const reasons: string[] = [];
  for (const name of new Set([...onHead, ...onFixed])) {
    const reason = await compareSheets(name);
    if (reason) reasons.push(reason);
  }
  return reasons.sort();
}

/** Why the fixed pages show less than the head's. Both folders are of a check with `inventory`. */
export async function refuseLosses(
  headFolder: string,
  fixedFolder: string,
): Promise<string | undefined> {
  const [first, ...others] = await listLosses(headFolder, fixedFolder);
  if (others.length === 0) return first;
  return `${first}. It loses content on ${count(others.length, 'more page')}`;
}
