import type { Finding, Outcome, Report, Severity, Verdict } from './schema.ts';
import { ownCoverage } from './shard.ts';

export const SEVERITY_RANK: Record<Severity, number> = { error: 2, warning: 1, style: 0 };

export const EXIT_CODE = { pass: 0, fail: 1, usage: 2, incomplete: 3 } as const;

export function blocks(finding: Finding, failOn: Severity): boolean {
  return finding.status === 'new' && SEVERITY_RANK[finding.severity] >= SEVERITY_RANK[failOn];
}

export function verdictOf({ findings, coverage }: Outcome, failOn: Severity): Verdict {
  if (findings.some((finding) => blocks(finding, failOn))) return 'fail';
  if (coverage.some((entry) => entry.state === 'failed')) return 'incomplete';
  return 'pass';
}

/** After a fix, what remains with it decides. A shard's job answers for its own share. */
export function exitCodeOf(report: Report): number {
  const { mode, verdict, fix, shard, findings, coverage, failOn } = report;
  if (mode === 'advisory') return EXIT_CODE.pass;
  if (!shard) return EXIT_CODE[fix?.verdict ?? verdict];
  return EXIT_CODE[verdictOf({ findings, coverage: ownCoverage(coverage, shard) }, failOn)];
}
