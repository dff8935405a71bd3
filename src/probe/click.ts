// A click that no contract asks for, and what came of it.

import { tryClick } from '../browser/actions.ts';
import { hasFailed } from '../browser/log.ts';
import type { Tab } from '../browser/tab.ts';

export interface Click {
  /** Absent on a side that lacks the control. */
  selector?: string;
  /** To learn whether anything opens, to measure what opens, or to close that again. */
  purpose: 'try' | 'open' | 'close';
}

export interface Clicked {
  /** `away` is another route of the same app, which is a page and no state. */
  outcome: 'done' | 'missed' | 'away';
  /** After closing: no click has left a trace. */
  isAtRest?: boolean;
}

/** A hash counts where it is a route. */
const placeOf = (tab: Tab): string => tab.window.url.replace(/\?[^#]*|#(?!!?\/).*/g, '');

const troubleOf = ({ log }: Tab): string =>
  [log.problems.length, log.requests.filter(hasFailed).length].join();

/** What each tab had when it last opened something. */
const troubleBefore = new WeakMap<Tab, string>();

export async function clickUnasked(tab: Tab, { selector, purpose }: Click): Promise<Clicked> {
  const before = placeOf(tab);
  if (purpose === 'open') troubleBefore.set(tab, troubleOf(tab));
  await tab.holdWrites(true);
  const isClicked = selector !== undefined && (await tryClick(tab, selector, purpose === 'open'));
  if (!isClicked) return { outcome: 'missed' };
  if (placeOf(tab) !== before) return { outcome: 'away' };
  if (purpose !== 'close') return { outcome: 'done' };
  const isAtRest = (await tab.call('isAtRest')) && troubleOf(tab) === troubleBefore.get(tab);
  return { outcome: 'done', isAtRest };
}
