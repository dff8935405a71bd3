// Decides from the two sides' arrivals what to do with a route.

import { identityOf, isErrorPage, mayAskForPassword, pathOf } from '../site/route-kinds.ts';
import type { Arrival, Wall } from './arrival.ts';
import type { PageJob } from './job.ts';

export type Triage =
  | { action: 'compare' }
  /** The base has no such page. */
  | { action: 'new' }
  /** The base has the page and does not show it, so what is old cannot be told. */
  | { action: 'blind'; cause: string }
  | { action: 'base-fails'; cause: string }
  | { action: 'gone'; cause: string; isCrash: boolean }
  /** With `hasNews`, the head has errors that the base has not, which are worth a finding. */
  | { action: 'unreachable'; cause: string; hasNews?: boolean }
  | { action: 'elsewhere' | 'fail'; cause: string };

/** What a single-page app shows, with status 200, for a route that it does not have. */
export type Nowhere = Partial<Record<'head' | 'base', Arrival>>;

export interface Circumstances {
  nowhere: Nowhere;
  /** A redirect's target gets a visit of its own. */
  follows: boolean;
  isScan: boolean;
}

export const WALLS: Record<Wall, string> = {
  login: 'it shows a login. Log in with setup or storageState in the config',
  spinner:
    'it shows nothing, or never stops loading. Give it its data with proxy, mocks or services',
  error: 'it shows an error. Give it its data with proxy, mocks or services',
};
const LEAVES = 'it sends visitors to another site';

const isAway = (route: string, arrival: Arrival): boolean =>
  arrival.route !== undefined && identityOf(pathOf(arrival.route)) !== identityOf(pathOf(route));

function isMissing(arrival: Arrival, nowhere: Arrival | undefined): boolean {
  if (arrival.status === 404 || arrival.status === 410) return true;
  // A page that crashes can look just as empty.
  return (
    nowhere?.text === arrival.text &&
    arrival.problems.every((problem) => nowhere.problems.includes(problem))
  );
}

/** A page that asks for a password of its own accord is no wall. */
function wallAt(job: PageJob, route: string, arrival: Arrival): Wall | undefined {
  const { wall, route: end = '' } = arrival;
  const isWanted = job.mayBeLogin || job.isFrontDoor;
  if (!isAway(route, arrival)) return wall === 'login' && isWanted ? undefined : wall;
  return wall === 'login' || mayAskForPassword(end) ? 'login' : undefined;
}

function describeStatus({ status }: Arrival): string {
  if (status < 400) return 'the app has no such page';
  const remedy = status === 401 || status === 403 ? '. Log in with setup, or send headers' : '';
  return `the server answers HTTP ${status}${remedy}`;
}

export function triage(
  job: PageJob,
  { head, base }: { head: Arrival; base?: Arrival },
  { nowhere, follows, isScan }: Circumstances,
): Triage {
  const baseRoute = job.base ? job.base.slice(new URL(job.base).origin.length) : '';
  const headRoute = job.head.slice(new URL(job.head).origin.length);
  const lacks = (side: 'head' | 'base', arrival: Arrival): boolean =>
    isMissing(arrival, job.declaredOn?.[side] ? undefined : nowhere[side]);
  const old = base && !lacks('base', base) ? base : undefined;
  const oldWall = old && wallAt(job, baseRoute, old);
  const worked = old?.route !== undefined && old.status < 400;

  if (head.route === undefined) {
    if (worked || isScan) return { action: 'fail', cause: LEAVES };
    return { action: 'unreachable', cause: LEAVES };
  }
  const isSentAway = isAway(headRoute, head);
  const stayed = worked && !oldWall && !isAway(baseRoute, old);
  if (stayed && isSentAway && head.status < 400) {
    const cause = `it redirects to ${pathOf(head.route)}`;
    if (head.wall === 'error') {
      return { action: 'gone', cause: `${cause}, which shows an error`, isCrash: true };
    }
    if (isErrorPage(head.route)) return { action: 'gone', cause, isCrash: false };
  }
  const isLacking = lacks('head', head) && (head.status >= 400 || !isSentAway);
  if (head.status >= 400 || isLacking) {
    const cause = describeStatus(head);
    const isCrash = head.status >= 500;
    const isNewCrash = isCrash && !(old && (old.status >= 500 || oldWall === 'error'));
    if (worked && (isNewCrash || (!oldWall && isLacking)))
      return { action: 'gone', cause, isCrash };
    if (isNewCrash || (worked && !oldWall)) return { action: 'fail', cause };
    // A link to nowhere, on both sides, is no page.
    return { action: isLacking && !job.isRequired ? 'elsewhere' : 'unreachable', cause };
  }
  if (isScan) return { action: 'new' };

  const wall = wallAt(job, headRoute, head);
  if (wall && wall === oldWall) {
    const hasNews = head.problems.some((problem) => !old?.problems.includes(problem));
    return { action: 'unreachable', cause: WALLS[wall], hasNews };
  }
  const locksDoor = job.isFrontDoor && stayed && head.wall === 'login' && old.wall !== 'login';
  if (wall === 'login' || locksDoor) {
    if (!worked) return { action: 'unreachable', cause: WALLS.login };
    return { action: 'fail', cause: `on the head alone, ${WALLS.login}` };
  }
  if (follows && isSentAway) {
    return { action: 'elsewhere', cause: `it redirects to ${head.route}` };
  }

  if (!old) return { action: 'new' };
  if (!worked) return { action: 'base-fails', cause: old.route ? describeStatus(old) : LEAVES };
  if (oldWall && !wall) return { action: 'blind', cause: WALLS[oldWall].replace(/\. .*/, '') };
  return follows && isAway(baseRoute, old) ? { action: 'new' } : { action: 'compare' };
}
