// One inspection: the page loaded, acted on, and read.

import { unescape as unescapeText } from 'node:querystring';
import { type Action, ActionFailure, describeAction, perform } from '../../browser/actions.ts';
import { createOutside } from '../../browser/outside.ts';
import { createTabPool } from '../../browser/pool.ts';
import type { Size, Tab } from '../../browser/tab.ts';
import { loadNotes, type Note, type Notes, notesFor } from '../../contract/notes.ts';
import { shorten } from '../../output/plain.ts';
import { conditionsOf, createSettings } from '../../pages/settings.ts';
import { firstLineOf, UsageError } from '../../report/errors.ts';
import { routeAt } from '../../site/route-kinds.ts';
import { listMatches, listOutline } from './elements.ts';
import type { Inspection, InspectOptions } from './inspection.ts';
import { listen } from './log.ts';
import { lookFor, type Sightings, selectorsIn, stepsNamed, tellNotes } from './memory.ts';
import { photograph, savePicture } from './picture.ts';
import { openPlace } from './place.ts';
import { checkActions, checkRequest, propertyOf } from './request.ts';
import type { Place, Setting } from './setting.ts';

const DEFAULT_WIDTH = 1280;
const MAX_LENGTH = 300;

interface Plan {
  options: InspectOptions;
  place: Place;
  viewport: Size;
  all: Notes;
  actions: Action[];
  out: string;
}

function notesAt(url: string, all: Notes, { basePath = '' }: Place): Note[] {
  const route = routeAt(new URL(url));
  const inApp = route.startsWith(basePath) ? route.slice(basePath.length) || '/' : route;
  const spellings = [route, inApp].flatMap((one) => [one, unescapeText(one)]);
  return notesFor(all.notes, spellings);
}

/** Stops at the first that a visitor could not do, and says why. */
async function act(tab: Tab, actions: Action[]): Promise<string | undefined> {
  for (const [index, action] of actions.entries()) {
    try {
      await perform(tab, action);
    } catch (error) {
      if (!(error instanceof ActionFailure)) throw error;
      return `Action ${index + 1} of ${actions.length}, ${describeAction(action)}, failed: ${error.message}`;
    }
  }
  return undefined;
}

async function read(tab: Tab, plan: Plan, log: ReturnType<typeof listen>): Promise<Inspection> {
  const { options, place, viewport, all } = plan;
  const { steps = [] } = options;
  const sightings: Sightings = new Map();
  const asked = notesAt(place.url, all, place);
  const arrival = await tab.load(place.url, routeAt(new URL(place.url)), viewport);
  // After a redirect, such as to a login, the selectors of the page that was asked for are not stale.
  const first = notesAt(arrival.url, all, place);
  const actions = [...stepsNamed(steps, [...first, ...asked], all), ...plan.actions];
  if (actions.length > 0) {
    await lookFor(tab, first, sightings);
    await tab.call('rememberShown');
  }
  const failedAction = await act(tab, actions);
  await tab.resume();

  const { url, title, ...page } = await tab.call('pageFacts');
  const last = notesAt(url, all, place);
  await lookFor(tab, last, sightings);
  const notes = [...new Set([...last, ...first, ...asked])];
  const remembered = selectorsIn(notes);
  const selectors = (options.selectors ?? []).map(
    (given) => remembered.find(({ name }) => name === given)?.selector ?? given,
  );
  const styles = (options.styles ?? []).map(propertyOf);
  const leftOut: string[] = [];
  const listing =
    selectors.length > 0
      ? await listMatches(tab, selectors, styles, leftOut)
      : await listOutline(tab, styles, leftOut);
  const told = log.tell(leftOut);
  const memory = tellNotes({ notes, all, sightings, done: failedAction ? [] : steps }, leftOut);
  const png = await photograph(tab, listing, selectors.length > 0, leftOut);
  const { origin } = new URL(place.url);
  return {
    url: shorten(place.isServed ? url.replace(`${origin}/`, '/') : url, MAX_LENGTH),
    title: shorten(title, MAX_LENGTH),
    status: tab.status,
    viewport,
    page,
    ...(failedAction && { failedAction }),
    elements: listing.elements,
    unmatched: listing.unmatched,
    ...told,
    ...(memory && { notes: memory }),
    leftOut,
    picture: await savePicture(png, plan.out),
  };
}

/** A page may repeat a key that it was built with, in an error or in an address. */
function masked(inspection: Inspection, { mask }: Place): Inspection {
  if (!mask) return inspection;
  const hide = (key: string, value: unknown): unknown =>
    typeof value === 'string' && key !== 'picture' ? mask(value) : value;
  return JSON.parse(JSON.stringify(inspection), hide);
}

export async function visit(
  options: InspectOptions,
  setting: Omit<Setting, 'outside'>,
): Promise<Inspection> {
  const { config, out, project } = setting;
  checkRequest(options);
  const actions = checkActions(options.actions ?? []);
  const viewport = createSettings(config, options).sizeAt(options.width ?? DEFAULT_WIDTH);
  const all = await loadNotes(project);
  const outside = createOutside(config.network.block);
  const place = await openPlace(options, { ...setting, outside });
  const pool = createTabPool({
    ...conditionsOf(config),
    outside,
    timeoutMs: config.pageTimeout * 1000,
    access: place.access && { head: place.access },
    cdp: options.cdp,
  });
  try {
    const plan = { options, place, viewport, all, actions, out };
    const inspection = await pool.use(
      'head',
      place.isAnonymous ? { anonymous: true } : {},
      (tab) => {
        const log = listen(tab);
        return read(tab, plan, log).finally(log.stop);
      },
    );
    return masked(inspection, place);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const cause = firstLineOf(error);
    const remedy = cause.includes('did not load')
      ? ' Check the address, and that its server runs.'
      : '';
    throw new UsageError(
      'not-inspected',
      `${options.target} could not be inspected: ${cause}.${remedy}`,
      { cause: error },
    );
  } finally {
    await Promise.all([pool.close(), place.close()]);
  }
}
