// Holds the gate's report with a fix against the one without.

import { BUILD_FAILED, NEEDS_APPROVAL, VISUAL_CHANGE } from '../checks/ids.ts';
import { describeLocation, summariseViews } from '../output/finding-text.ts';
import { isAccountedFor, isUnreachable } from '../report/reach.ts';
import type { Coverage, Edit, Finding, Outcome, View } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';

export interface Refusal {
  reason: string;
  /** The finding whose fix is at fault, where that is known. */
  culprit?: Finding;
}

export interface Comparison {
  head: Outcome;
  fixed: Outcome;
  targets: Finding[];
  /** With none overlapping another. */
  edits: Edit[];
  /** The ids of the project's own steps, which may fail for reasons of their own. */
  ownSteps: string[];
}

/** For each finding that is open with the fix, the one of the head that it is. */
type Pairs = Map<Finding, Finding | undefined>;

const isNew = ({ status }: { status: string }): boolean => status === 'new';

function describe(finding: Finding): string {
  const { rule, message, location } = finding;
  const places = summariseViews(finding).join('; ') || (location && describeLocation(location));
  return `${rule}: ${message}${places ? ` (${places})` : ''}`;
}

function isSamePage(a: View, b: View): boolean {
  return a.route === b.route && a.variant === b.variant && a.state === b.state;
}

/** The first and last line on which a line of the head may stand after the edits. */
function lineAfter(line: number, edits: Edit[]): [number, number] {
  const lengthOf = ({ replacement }: Edit): number =>
    replacement === '' ? 0 : replacement.split('\n').length;
  const shift = edits
    .filter(({ endLine }) => endLine < line)
    .reduce((sum, edit) => sum + lengthOf(edit) - (edit.endLine - edit.line + 1), 0);
  const own = edits.find((edit) => edit.line <= line && line <= edit.endLine);
  if (!own) return [line + shift, line + shift];
  return [own.line + shift, own.line + shift + lengthOf(own) - 1];
}

function isInSamePlace(old: Finding, now: Finding, edits: Edit[]): boolean {
  if (now.views.length > 0) {
    const isKnown = (view: View): boolean =>
      old.views.some((one) => isSamePage(one, view) && one.selector === view.selector);
    return now.views.filter(isNew).every((view) => view.selector && isKnown(view));
  }
  const [from, to] = [old.location, now.location];
  if (!from || from.path !== to?.path) return false;
  const [first, last] = lineAfter(
    from.line,
    edits.filter(({ path }) => path === from.path),
  );
  return first <= to.line && to.line <= last;
}

/**
 * An id alone does not tell which finding is which: lookalikes in code are numbered, so one takes
 * over the id of another that is fixed.
 */
function pairFindings({ head, fixed, edits }: Comparison): Pairs {
  const free = new Set(head.findings.filter(isNew));
  const open = fixed.findings.filter(({ status }) => status !== 'existing');
  const pairs: Pairs = new Map(open.map((now) => [now, undefined]));
  const tests: ((old: Finding, now: Finding) => boolean)[] = [
    (old, now) => old.id === now.id && (now.views.length > 0 || isInSamePlace(old, now, edits)),
    (old, now) => isInSamePlace(old, now, edits),
    (old, now) => old.id === now.id,
  ];
  for (const isSame of tests) {
    for (const now of open.filter((finding) => !pairs.get(finding))) {
      const old = [...free].find((one) => one.rule === now.rule && isSame(one, now));
      pairs.set(now, old);
      if (old) free.delete(old);
    }
  }
  return pairs;
}

function hasGrown(old: Finding, now: Finding): boolean {
  if (SEVERITY_RANK[now.severity] > SEVERITY_RANK[old.severity]) return true;
  return now.views.filter(isNew).some((view) => {
    const known = old.views.filter((one) => isSamePage(one, view)).flatMap(({ widths }) => widths);
    return view.widths.some(([from, to]) => !known.some(([min, max]) => min <= from && to <= max));
  });
}

/**
 * A mended element still differs from the base, and mended code takes effect wherever it is used.
 * But the repair of a page must leave alone the pages that the change did.
 */
function isExpected({ views }: Finding, { head, targets }: Comparison): boolean {
  if (targets.some((target) => target.views.length === 0)) return true;
  const changed = head.findings.flatMap((finding) => finding.views.filter(isNew));
  return views.filter(isNew).every(({ route }) => changed.some((view) => view.route === route));
}

function findIntruder(comparison: Comparison, pairs: Pairs): string | undefined {
  for (const [now, old] of pairs) {
    if (!isNew(now) || now.rule === NEEDS_APPROVAL) continue;
    if (now.rule === VISUAL_CHANGE) {
      if (isExpected(now, comparison)) continue;
      return `It changes the look of a page that the change left alone. ${describe(now)}`;
    }
    if (!old) return `It brings a new finding. ${describe(now)}`;
    if (hasGrown(old, now)) return `It makes another finding worse. ${describe(now)}`;
  }
  return undefined;
}

function entryFor(wanted: Coverage, { coverage }: Outcome): Coverage | undefined {
  return coverage.find(({ kind, subject }) => kind === wanted.kind && subject === wanted.subject);
}

function isChecked(entry: Coverage | undefined): boolean {
  return (
    entry !== undefined &&
    (entry.kind === 'page' ? isAccountedFor(entry) : entry.state === 'checked')
  );
}

/** What the head's report could check of a finding's places, and the other could not. */
function findBlindSpot(finding: Finding, { head, fixed }: Comparison): Coverage | undefined {
  const places = [finding.rule, finding.location?.path, ...finding.views.map(({ route }) => route)];
  const wanted = head.coverage.filter(
    ({ subject, state }) => state === 'checked' && places.includes(subject),
  );
  for (const entry of wanted) {
    const now = entryFor(entry, fixed);
    // A file that equals the base's is no part of the change.
    if (isChecked(now) || (!now && entry.kind === 'file')) continue;
    return now ?? { ...entry, reason: 'it is no longer found' };
  }
  return undefined;
}

function findUnchecked(comparison: Comparison): Coverage | undefined {
  const { head, fixed, targets, ownSteps } = comparison;
  const isLost = (entry?: Coverage): boolean =>
    entry !== undefined && (entry.state === 'failed' || isUnreachable(entry));
  const lost = fixed.coverage.filter(isLost).find((entry) => {
    const isVital = entry.kind === 'step' && !ownSteps.includes(entry.subject);
    return isVital || !isLost(entryFor(entry, head));
  });
  return lost ?? targets.map((target) => findBlindSpot(target, comparison)).find(Boolean);
}

function refuse(comparison: Comparison, pairs: Pairs): Refusal | undefined {
  const { head, fixed, targets } = comparison;
  const failedBuild = ({ findings }: Outcome): Finding | undefined =>
    findings.find(({ rule }) => rule === BUILD_FAILED);
  const build = failedBuild(fixed);
  if (build) {
    const lead = failedBuild(head) ? 'The build fails with it and without' : 'It breaks the build';
    return { reason: `${lead}. ${build.message}` };
  }
  for (const [now, old] of pairs) {
    const culprit = targets.find(({ id }) => id === old?.id);
    if (!culprit) continue;
    const lead = isNew(now) ? 'The finding remains' : 'It only suppresses the finding';
    return { reason: `${lead}. ${describe(now)}`, culprit };
  }
  const intruder = findIntruder(comparison, pairs);
  if (intruder) return { reason: intruder };
  const entry = findUnchecked(comparison);
  return (
    entry && {
      reason: `With it, the ${entry.kind} ${entry.subject} could not be checked: ${entry.reason}`,
    }
  );
}

/** Either why the fix is not proved, or the ids of all the head's findings that it ends. */
export function judgeFix(comparison: Comparison): Refusal | { ended: string[] } {
  const pairs = pairFindings(comparison);
  const remaining = new Set(pairs.values());
  const ended = comparison.head.findings.filter(
    (finding) => isNew(finding) && !remaining.has(finding) && !findBlindSpot(finding, comparison),
  );
  return refuse(comparison, pairs) ?? { ended: ended.map(({ id }) => id) };
}
