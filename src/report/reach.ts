import type { Coverage } from './schema.ts';

const PREFIX = 'unreachable: ';

/** A page that exists, and that the run could not get to on either side. */
export function unreachable(subject: string, cause: string): Coverage {
  return { kind: 'page', subject, state: 'skipped', reason: PREFIX + cause };
}

export function isUnreachable({ state, reason }: Coverage): boolean {
  return state === 'skipped' && (reason?.startsWith(PREFIX) ?? false);
}

/** Such as `1 of 55 pages checked`. Undefined where every page could be reached. */
export function describeReach(coverage: Coverage[]): string | undefined {
  const missed = coverage.filter(isUnreachable).length;
  if (missed === 0) return undefined;
  const inState = (wanted: Coverage['state']): number =>
    coverage.filter(({ kind, state }) => kind === 'page' && state === wanted).length;
  const checked = inState('checked');
  const total = checked + inState('failed') + missed;
  return `${checked} of ${total} ${total === 1 ? 'page' : 'pages'} checked`;
}
