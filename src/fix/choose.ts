import { listSome } from '../output/plain.ts';
import { UsageError } from '../report/errors.ts';
import type { Finding } from '../report/schema.ts';

const MAX_LISTED = 10;

function findNamed(id: string, findings: Finding[]): Finding {
  const fresh = findings.filter(({ status }) => status === 'new');
  const isNamed = (finding: Finding): boolean =>
    id !== '' && finding.id.startsWith(id.toLowerCase());
  const list = (some: Finding[]): string =>
    listSome(
      some.map((finding) => `${finding.id} (${finding.rule})`),
      MAX_LISTED,
    );
  const matches = fresh.filter(isNamed);
  const [match] = matches;
  if (match && matches.length === 1) return match;
  if (match) {
    const message = `"${id}" starts several ids: ${list(matches)}. Give more of the one you mean.`;
    throw new UsageError('ambiguous-finding', message);
  }
  const other = findings.find(isNamed);
  const cause = other
    ? `The finding ${other.id} is ${other.status}, and only new ones are fixed.`
    : `No finding has the id "${id}".`;
  const next = fresh.length > 0 ? `Choose from ${list(fresh)}.` : 'This change has no new finding.';
  throw new UsageError('unknown-finding', `${cause} ${next}`);
}

/** The new findings that the ids start, or all of them. Throws a UsageError for any other id. */
export function chooseFindings(findings: Finding[], ids: string[] = []): Finding[] {
  const fresh = findings.filter(({ status }) => status === 'new');
  if (ids.length === 0 || ids.includes('all')) return fresh;
  const named = ids.map((id) => findNamed(id, findings));
  return fresh.filter((finding) => named.includes(finding));
}

/** As a pull request asks. It may name a model's finding, which a run with no key does not have. */
export function chooseKnown(findings: Finding[], ids: string[] = []): Finding[] {
  return chooseFindings(findings).filter(({ id }) => ids.length === 0 || ids.includes(id));
}
