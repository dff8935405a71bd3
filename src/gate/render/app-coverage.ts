// What is to be said of an app as a whole, once its pages are visited.

import type { PagesOutcome } from '../../pages/pages.ts';
import { WALLS } from '../../pages/triage.ts';
import { messageOf } from '../../report/errors.ts';
import { isAccountedFor } from '../../report/reach.ts';
import type { Coverage } from '../../report/schema.ts';
import { isForGuests } from '../../site/route-kinds.ts';
import { isTransient, stepOf } from './failures.ts';
import { logsIn, type OpenSide } from './side.ts';

export interface Sides {
  head: OpenSide;
  base?: OpenSide;
  /** Why the base has the app and does not run it. */
  baseFailure?: unknown;
}

const LOGIN_FAILS =
  'the login opens no page. Check the user in setup, or save a new storageState: its session may have ended';

/** `visited` are the pages that were opened, or needed no visit. */
function findTrouble({ head, base }: Sides, visited: Coverage[]): string | undefined {
  const died = head.running.failure() ?? base?.running.failure();
  if (died) return died;
  const reached = visited.filter(isAccountedFor);
  const meetsLogin = visited.some(({ reason }) => reason?.endsWith(WALLS.login));
  if (logsIn(head.app) && meetsLogin && reached.every(({ subject }) => isForGuests(subject))) {
    return LOGIN_FAILS;
  }
  const [first] = visited;
  if (!first || reached.length > 0 || visited.some(({ state }) => state === 'failed')) {
    return undefined;
  }
  return `not one page could be reached. ${first.subject}: ${first.reason}. If the pages lie elsewhere, list them under pages`;
}

function describeBase({ head, baseFailure }: Sides, isLenient: boolean): Coverage {
  const step = { kind: 'step', subject: `base ${stepOf(head.app)}` } as const;
  const cause = messageOf(baseFailure);
  // A change cannot repair a deployment or the network, so such a failure must not soften defects.
  if (head.app.config.baseUrl) {
    return { ...step, state: 'failed', reason: `app.baseUrl cannot be used: ${cause}` };
  }
  if (isLenient && isTransient(baseFailure)) {
    const reason = `the network or the machine stopped it, so it is unknown whether the head's defects are new. Run again: ${cause}`;
    return { ...step, state: 'failed', reason };
  }
  const reason = `it does not run, so the head's defects are warnings, but for crashes: ${cause}`;
  return { ...step, state: 'skipped', reason };
}

export function describeApp(sides: Sides, { coverage, isLenient }: PagesOutcome): Coverage[] {
  const step = { kind: 'step', subject: stepOf(sides.head.app) } as const;
  const trouble = findTrouble(sides, coverage);
  if (trouble) return [{ ...step, state: 'failed', reason: trouble }];
  const reason = sides.head.running.notes.join('; ');
  const notes: Coverage[] = reason ? [{ ...step, state: 'checked', reason }] : [];
  return sides.baseFailure ? [...notes, describeBase(sides, isLenient)] : notes;
}
