import type { Coverage, Finding, Outcome, Report, Status } from './schema.ts';
import { SEVERITY_RANK, verdictOf } from './verdict.ts';

const STATUS_ORDER: Record<Status, number> = { new: 0, dismissed: 1, existing: 2 };

function byImportance(a: Finding, b: Finding): number {
  return (
    STATUS_ORDER[a.status] - STATUS_ORDER[b.status] ||
    SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
    a.rule.localeCompare(b.rule) ||
    (a.location?.path ?? '').localeCompare(b.location?.path ?? '') ||
    (a.location?.line ?? 0) - (b.location?.line ?? 0) ||
    a.id.localeCompare(b.id)
  );
}

/** Joins findings that share an id: the gravest one speaks, and keeps the views of all. */
function mergeFindings(findings: Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings.toSorted(byImportance)) {
    // Ids are short, so a finding must not be able to swallow a different one by taking its id.
    const name = `${finding.id} ${finding.rule} ${finding.fingerprint}`;
    const first = merged.get(name);
    if (first) first.views.push(...finding.views);
    else merged.set(name, { ...finding, views: [...finding.views] });
  }
  return [...merged.values()];
}

const STATE_RANK: Record<Coverage['state'], number> = { skipped: 0, checked: 1, failed: 2 };

/** One entry for each subject: failed if any step failed on it, skipped only if all did. */
function mergeCoverage(coverage: Coverage[]): Coverage[] {
  const merged = new Map<string, Coverage>();
  for (const entry of coverage) {
    const name = `${entry.kind} ${entry.subject}`;
    const known = merged.get(name);
    if (!known || STATE_RANK[entry.state] > STATE_RANK[known.state]) merged.set(name, entry);
  }
  return [...merged.values()];
}

export type RunFacts = Pick<Report, 'failOn' | 'mode' | 'commits' | 'shard' | 'trace'>;

/** Makes one Report of any number of outcomes. A Report is an outcome too, so Reports merge. */
export function assembleReport(outcomes: Outcome[], run: RunFacts): Report {
  const findings = mergeFindings(outcomes.flatMap((outcome) => outcome.findings));
  const coverage = mergeCoverage(outcomes.flatMap((outcome) => outcome.coverage));
  const contracts = outcomes.flatMap((outcome) => outcome.contracts ?? []);
  const posters = outcomes.flatMap((outcome) => outcome.posters ?? []);
  return {
    schemaVersion: 1,
    verdict: verdictOf({ findings, coverage }, run.failOn),
    failOn: run.failOn,
    mode: run.mode,
    ...(run.commits && { commits: run.commits }),
    ...(run.shard && { shard: run.shard }),
    findings,
    coverage,
    ...(contracts.length > 0 && { contracts }),
    ...(posters.length > 0 && { posters }),
    trace: run.trace,
  };
}
