import type { Finding, FixOutcome, Report } from '../../report/schema.ts';

const NOT_SEEN = 'It did not show when the gate ran again for the fix';

/** One finding of a request, and what became of it. */
export interface Row extends FixOutcome {
  finding?: Finding;
}

/** A row for every finding that was asked for, so that none goes unmentioned. */
export function rowsOf(report: Report, asked: string[], checked: Finding[]): Row[] {
  const findings = new Map([...report.findings, ...checked].map((each) => [each.id, each]));
  const outcomes = new Map(report.fix?.outcomes.map((outcome) => [outcome.id, outcome]));
  const ids = new Set([...asked, ...[...outcomes.keys()].filter((id) => findings.has(id))]);
  return [...ids].map((id) => ({
    ...(outcomes.get(id) ?? { id, state: 'unfixed', reason: NOT_SEEN, refused: [], isOpen: false }),
    finding: findings.get(id),
  }));
}

export const isFixed = ({ state }: Row): boolean => state === 'fixed';
