import type { Coverage } from './schema.ts';

const PREFIX = 'unreachable: ';
const UNCHANGED = 'unchanged: ';

/** A page that exists, and that the run could not get to on either side. */
export function unreachable(subject: string, cause: string): Coverage {
  return { kind: 'page', subject, state: 'skipped', reason: PREFIX + cause };
}

export function isUnreachable({ state, reason }: Coverage): boolean {
  return state === 'skipped' && (reason?.startsWith(PREFIX) ?? false);
}

/** A page that needs no check, with the proof. */
export function unchanged(subject: string, proof: string): Coverage {
  return { kind: 'page', subject, state: 'skipped', reason: UNCHANGED + proof };
}

export function isUnchanged({ kind, reason }: Coverage): boolean {
  return kind === 'page' && (reason?.startsWith(UNCHANGED) ?? false);
}

/** Checked, or proved to be as it was. */
export function isAccountedFor(entry: Coverage): boolean {
  return (entry.kind === 'page' && entry.state === 'checked') || isUnchanged(entry);
}

/** Such as `1 of 55 pages checked`. Undefined where every page could be reached. */
export function describeReach(coverage: Coverage[]): string | undefined {
  const missed = coverage.filter(isUnreachable).length;
  if (missed === 0) return undefined;
  const checked = coverage.filter(isAccountedFor).length;
  const failed = coverage.filter(({ kind, state }) => kind === 'page' && state === 'failed').length;
  const total = checked + failed + missed;
  return `${checked} of ${total} ${total === 1 ? 'page' : 'pages'} checked`;
}

/** The reason of a contract that was read for mistakes, and held against no page. */
export const ONLY_LINTED = 'only linted, not run';

export function isOnlyLinted(coverage: Coverage[]): boolean {
  return coverage.some(({ kind, reason }) => kind === 'contract' && reason === ONLY_LINTED);
}
