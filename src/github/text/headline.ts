import { count } from '../../output/plain.ts';
import { needsApproval } from '../approval.ts';
import type { Standing } from '../standing.ts';

function detailsOf({ record, blocking, warnings, settled }: Standing): string[] {
  const awaiting = blocking.filter(needsApproval).length;
  const problems = blocking.length - awaiting + record.unlisted;
  const unchecked = record.failed.reduce((sum, { total }) => sum + total, 0);
  const parts: [number, string][] = [
    [problems, `${count(problems, 'problem')} to fix`],
    [awaiting, `${count(awaiting, 'change')} to approve`],
    [unchecked, `${count(unchecked, 'part')} could not be checked`],
    [warnings.length, count(warnings.length, 'warning')],
    [settled.length, `${settled.length} accepted`],
  ];
  return parts.filter(([amount]) => amount > 0).map(([, words]) => words);
}

function resultOf({ verdict, override, isAdvisory }: Standing): { mark: string; word: string } {
  if (verdict === 'pass') return { mark: '✅', word: 'Passed' };
  if (override) return { mark: '☑️', word: 'Overridden' };
  if (verdict === 'incomplete') return { mark: '⚠️', word: 'Incomplete' };
  return isAdvisory ? { mark: '⚠️', word: 'Would be blocked' } : { mark: '❌', word: 'Blocked' };
}

/** The verdict in one line, which holds no user's text. */
export function headlineOf(standing: Standing): { mark: string; title: string } {
  const { mark, word } = resultOf(standing);
  const details = detailsOf(standing).join(', ') || 'no new problems';
  const { reach } = standing.record;
  return { mark, title: `${word}: ${details}${reach ? `, ${reach}` : ''}` };
}
