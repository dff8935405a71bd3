// Checks a page in a state that a visitor's actions lead to.

import { lacksBackend } from '../browser/log.ts';
import { type Box, closest, scrolls } from '../browser/scene.ts';
import { LOST_CONTENT } from '../checks/ids.ts';
import { panelOf, turnOf } from '../checks/shared/opened.ts';
import { hasModal } from '../checks/shared/popups.ts';
import type { Stage, State } from '../probe/stage.ts';
import { confirm } from './confirm.ts';
import type { Defect } from './defect.ts';
import { Observer, type Stop } from './observer.ts';
import { type PageContext, toDefect, toOldDefect } from './page.ts';
import type { Sighting } from './sightings.ts';
import { judge } from './status.ts';

export type { State } from '../probe/stage.ts';

const TROUBLE = /^(page-error|console-error|request-failed)$/;
const GAVE_UP = /abort|\btimed? ?out|failed to fetch|network ?error|end of JSON/i;

function isInOpened({ candidate: { box, subject } }: Sighting): boolean {
  return turnOf(box) > 0 || turnOf(subject) > 0;
}

/** A box that cut something off at rest has another defect once it cuts off a menu. */
const nameOf = (sighting: Sighting): string =>
  isInOpened(sighting) ? `${sighting.group} opened` : sighting.group;

/** Behind a dialog, the page is locked and shifted in ways that nobody sees. */
function isBehindDialog(sighting: Sighting): boolean {
  const { check, candidate, scene } = sighting;
  if (!check.dependsOnFont || isInOpened(sighting) || !hasModal(scene)) return false;
  const isInDialog = closest(candidate.box, ({ element }) => element.tag === 'dialog');
  return !isInDialog && scene.boxes.some((box) => box.opened && box.shown && box.pinned);
}

/** What has opened may shade the page, or push it aside without making it scroll. */
function givesWay(sighting: Sighting): boolean {
  const { check, scene } = sighting;
  if (isInOpened(sighting) || !scene.boxes.some((box) => box.opened && panelOf(box))) return false;
  const { extent, port, overflowX } = scene.viewport;
  const scrollsSideways = scrolls(overflowX) && extent.width > port.width + 1;
  return check.id === 'low-contrast' || (check.id === 'page-overflow' && !scrollsSideways);
}

/** With its requests held back or its backend missing, a page fails through no fault of its own. */
function withoutDeprived(sightings: Sighting[]): Sighting[] {
  const isTrouble = ({ check }: Sighting): boolean => TROUBLE.test(check.id);
  const own = sightings.filter(
    (one) => !isTrouble(one) || !(one.candidate.doubt || GAVE_UP.test(one.candidate.message)),
  );
  if (own.some(isTrouble)) return own;
  return own.filter(({ check, scene }) => {
    if (check.id === 'leaked-placeholder') return !scene.log.requests.some(lacksBackend);
    return !LOST_CONTENT.test(check.id);
  });
}

const observe = (observer: Observer): Promise<Stop> =>
  observer.observe({ withBase: true, repaint: new Set() });

/** What the head has before any action, to be passed to `checkState` as known. */
export async function knownAtRest(stage: Stage, { settings }: PageContext): Promise<Set<string>> {
  const { sightings } = await observe(new Observer(stage, settings));
  return new Set(sightings.map(nameOf));
}

/** The same without the colours that need pixels, for a state in which only what opens is read so. */
export async function knownAtAGlance(
  stage: Stage,
  { settings }: PageContext,
): Promise<Set<string>> {
  return new Set((await new Observer(stage, settings).glance()).map(nameOf));
}

/**
 * Both sides are in the state already, and are in it afterwards. Pass `stage.alone()` where the
 * base cannot reach it. What is `known` is left out, and what is found is added to that.
 */
export async function checkState(
  stage: Stage,
  state: State,
  context: PageContext,
  known: Set<string> = new Set(),
): Promise<Defect[]> {
  const { settings } = context;
  // Exploration holds writes, and has no other interest than what opens.
  const mayRead = (box: Box): boolean => !state.holdsWrites || turnOf(box) > 0;
  const observer = new Observer(stage.inState(state), settings, mayRead);
  const seen = await observe(observer);
  await context.inventory?.note({ route: stage.route, state }, [seen]);
  const untold = seen.sightings.filter(
    (one) => !known.has(nameOf(one)) && !isBehindDialog(one) && !givesWay(one),
  );
  const sightings = state.holdsWrites ? withoutDeprived(untold) : untold;
  for (const sighting of sightings) known.add(nameOf(sighting));

  const stops = [{ ...seen, sightings }];
  const suspects = judge(stops);
  const news = suspects.filter(({ status }) => status === 'new');
  const olds = suspects.filter(({ status }) => status === 'existing');
  const confirmed = await confirm(news, { ...context, observer });
  return [
    ...confirmed.map((one) => toDefect(one, [[state.width, state.width]])),
    ...olds.map((suspect) => toOldDefect(suspect, stops, settings)),
  ].map((defect) => ({ ...defect, state }));
}
