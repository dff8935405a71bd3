import { CONFIG_FILE } from '../config/places.ts';
import { groupBy, unique } from '../report/lists.ts';
import { describeReach, isOnlyLinted, isUnreachable } from '../report/reach.ts';
import type { Coverage, Finding, Report, Verdict } from '../report/schema.ts';
import { ownCoverage } from '../report/shard.ts';
import { blocks } from '../report/verdict.ts';
import { type FixDigest, finalVerdict, fixDigestOf } from './fix.ts';
import { count } from './plain.ts';

/** Subjects that share one reason. */
export interface CoverageGroup {
  reason: string;
  subjects: string[];
}

export interface Gallery {
  subject: string;
  pictures: { label: string; image: string }[];
}

/** What every format for people says about a Report. Its strings are raw: escape them. */
export interface Digest {
  title: string;
  summary: string;
  /** With a fix, this and the lists below are of what remains. */
  verdict: Verdict;
  fix?: FixDigest;
  blocking: Finding[];
  /** New findings under `failOn`. */
  warnings: Finding[];
  existing: Finding[];
  dismissed: Finding[];
  failed: CoverageGroup[];
  skipped: CoverageGroup[];
  /** What a check that did run could not see. */
  notes: CoverageGroup[];
  /** Pictures of a subject as a whole. */
  galleries: Gallery[];
  tally: string;
  /** How to get past a red result, or an empty one. */
  nextSteps: string[];
}

/** No config lowers these rules, and their own advice says how to get past them. */
const POLICY_RULES = ['policy-change', 'invalid-policy', 'needs-approval'];
export const REACH_THE_REST = `To reach the other pages, log in with \`setup\`, give them data with \`mocks\`, \`proxy\` or \`services\`, or set \`params\` in \`${CONFIG_FILE}\`.`;
const NO_CHANGE =
  'No file differs from the base. Make a change, name an earlier base with `--base`, or look at the pages as they are with `lookgate scan`.';
const TITLES = { pass: 'Passed', fail: 'Blocked', incomplete: 'Incomplete' };

function groupCoverage(entries: Coverage[]): CoverageGroup[] {
  return groupBy(entries, (entry) => entry.reason ?? 'no reason given').map(([reason, group]) => ({
    reason,
    subjects: unique(group.map((entry) => entry.subject)),
  }));
}

function galleriesOf(coverage: Coverage[]): Gallery[] {
  return coverage.flatMap(({ subject, pictures: named = [] }) => {
    const pictures = named.flatMap(({ label, image }) => (image ? { label, image } : []));
    return pictures.length > 0 ? { subject, pictures } : [];
  });
}

function countKinds(entries: Coverage[]): string {
  const kinds = groupBy(entries, (entry) => entry.kind);
  const counts = kinds.map(([kind, group]) => {
    const subjects = unique(group.map((entry) => entry.subject));
    return count(subjects.length, kind);
  });
  return new Intl.ListFormat('en-GB').format(counts);
}

function tallyOf(coverage: Coverage[]): string {
  const inState = (state: Coverage['state']) => coverage.filter((entry) => entry.state === state);
  const sentences = [`Checked ${countKinds(inState('checked')) || 'nothing'}.`];
  const skipped = countKinds(inState('skipped'));
  if (skipped) sentences.push(`Skipped ${skipped}.`);
  const failed = countKinds(inState('failed'));
  if (failed) sentences.push(`Could not check ${failed}.`);
  return sentences.join(' ');
}

function describeModelUsage({ trace }: Report): string {
  const spent = trace
    .filter(({ tokens }) => tokens)
    .map(({ step, tokens = 0, cost, ms }) => {
      const price = cost === undefined ? '' : `, at a cost of ${Number(cost.toPrecision(3))}`;
      return ` The ${step} step used ${count(tokens, 'token')} in ${(ms / 1000).toFixed(1)} s${price}.`;
    });
  return spent.join('');
}

function titleOf(report: Report): string {
  if (report.verdict === 'pass' && isOnlyLinted(report.coverage)) return 'Only linted';
  if (report.verdict !== 'fail') return TITLES[report.verdict];
  if (!report.commits) return 'Failed';
  return report.mode === 'advisory' ? 'Would be blocked' : TITLES.fail;
}

/** What the run did not look at, so that a pass is not read as more than it is. */
function scopeOf(coverage: Coverage[]): string | undefined {
  if (isOnlyLinted(coverage)) return 'no contract was run';
  const isUnrendered =
    coverage.some(
      ({ kind, subject, state }) => kind === 'step' && subject === 'pages' && state === 'skipped',
    ) && !coverage.some(({ kind, state }) => kind === 'page' && state !== 'skipped');
  return isUnrendered ? 'no page rendered' : describeReach(coverage);
}

function summaryOf(report: Report, blocking: Finding[], warnings: Finding[]): string {
  // A scan has no base, so nothing in it is "new".
  const problem = report.commits ? 'new problem' : 'problem';
  const parts: string[] = [];
  if (blocking.length > 0) parts.push(`${count(blocking.length, problem)} to fix`);
  if (finalVerdict(report) === 'pass') {
    parts.push(warnings.length > 0 ? 'nothing blocks' : `no ${problem}s`);
  }
  if (warnings.length > 0) parts.push(count(warnings.length, 'warning'));
  const failed = report.coverage.filter((entry) => entry.state === 'failed');
  if (failed.length > 0) parts.push(`${countKinds(failed)} could not be checked`);
  const scope = scopeOf(report.coverage);
  return [...parts, ...(scope ? [scope] : [])].join(', ');
}

/** The review lists every changed file, unless it was left out. */
function isEmptyChange({ commits, coverage, findings }: Report): boolean {
  if (!commits || findings.length > 0 || coverage.length === 0) return false;
  return coverage.every(
    ({ kind, subject, state }) => state === 'skipped' && kind !== 'file' && subject !== 'review',
  );
}

function nextStepsOf(report: Report, blocking: Finding[]): string[] {
  if (isEmptyChange(report)) return [NO_CHANGE];
  const steps: string[] = [];
  if (blocking.some(({ rule }) => !POLICY_RULES.includes(rule))) {
    const onPage = blocking.some((finding) => finding.views.length > 0);
    const ways = onPage
      ? 'list it under `allow`, or lower its rule under `rules`,'
      : 'lower its rule under `rules`';
    steps.push(
      `Fix each problem and run again. If one is intended, ${ways} in \`${CONFIG_FILE}\`.`,
    );
  }
  const own = report.shard ? ownCoverage(report.coverage, report.shard) : report.coverage;
  if (own.some((entry) => entry.state === 'failed')) {
    steps.push(
      'What could not be checked never counts as a pass. Remove the cause and run again ' +
        '(`lookgate doctor` tests the set-up), or leave it out with `pages` or `ignore` ' +
        `in \`${CONFIG_FILE}\`.`,
    );
  }
  if (report.coverage.some(isUnreachable)) {
    steps.push(REACH_THE_REST);
  }
  if (report.mode === 'advisory' && steps.length > 0) {
    steps.push('The mode is `advisory`, so this run fails nothing.');
  }
  return steps;
}

export function digestOf(report: Report): Digest {
  const { findings, coverage, failOn } = report;
  const fix = fixDigestOf(report);
  const fixed = new Set(fix?.fixed.map(({ finding }) => finding));
  const fresh = findings.filter((finding) => finding.status === 'new' && !fixed.has(finding));
  const blocking = fresh.filter((finding) => blocks(finding, failOn));
  const warnings = fresh.filter((finding) => !blocks(finding, failOn));
  return {
    title: fix?.title ?? titleOf(report),
    summary: (fixed.size > 0 ? 'with the fix, ' : '') + summaryOf(report, blocking, warnings),
    verdict: finalVerdict(report),
    fix,
    blocking,
    warnings,
    existing: findings.filter((finding) => finding.status === 'existing'),
    dismissed: findings.filter((finding) => finding.status === 'dismissed'),
    failed: groupCoverage(coverage.filter((entry) => entry.state === 'failed')),
    skipped: groupCoverage(coverage.filter((entry) => entry.state === 'skipped')),
    notes: groupCoverage(coverage.filter((entry) => entry.state === 'checked' && entry.reason)),
    galleries: galleriesOf(coverage),
    tally: tallyOf(report.coverage) + describeModelUsage(report),
    nextSteps: nextStepsOf(report, blocking),
  };
}

export function describeCommits({ commits }: Report): string | undefined {
  if (!commits) return undefined;
  const name = (commit: string) =>
    commit === 'working-tree' ? 'the working tree' : commit.slice(0, 7);
  return `Compared ${name(commits.head)} with ${name(commits.base)}.`;
}
