// Runs in every frame before the page's own scripts. Node wraps it in a function of the options.

import type { ElementApi } from '../action-facts.ts';
import type { PageOptions, Survey } from '../facts.ts';
import type { PageApi } from '../page-api.ts';
import {
  aim,
  beginAction,
  endAction,
  hasOption,
  mayLeave,
  muffleMouse,
  resume,
  scroll,
  scrollPage,
} from './acting.ts';
import { appearance } from './appearance.ts';
import { edit, matching, nearness, scriptedRules, tryCss } from './blame.ts';
import { installClock } from './clock.ts';
import { prepareEnvironment } from './environment.ts';
import { FRAME_STATE, type FrameState, frameStates } from './frames.ts';
import { holdWrites, installHold, isHolding } from './hold.ts';
import { foremost, inspect } from './inspect.ts';
import { measure } from './measure.ts';
import { isAtRest } from './opened.ts';
import { aimUnasked, openerIndexes, openers, opening, reachOf } from './openers.ts';
import { outline } from './outline.ts';
import { addFallbackFonts, bareSvgText, framePoster, mountSvg, posterSizes } from './poster.ts';
import { findQueries } from './queries.ts';
import { nudge } from './resize.ts';
import { rest, restyle, show } from './restyle.ts';
import { keepReveals } from './reveal.ts';
import { scrollStep } from './scrolling.ts';
import { advance } from './settle.ts';
import { isSealed, substance } from './substance.ts';
import { tour } from './tour/tour.ts';
import { indexOf, refreshTree } from './tree.ts';
import { installWatch } from './watch.ts';

declare const options: PageOptions;
declare const navigation: EventTarget;

const stringify = JSON.stringify;

function isValid(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** Keeps a page that has settled from leaving, by a late refresh for one, while it is measured. */
function stay(event: Event): void {
  const { destination } = event as Event & { destination: { sameDocument: boolean } };
  const isFree = mayLeave() && !isHolding();
  if (!destination.sameDocument && !isFree) event.preventDefault();
}

function survey(outsideConditions: string[]): Survey {
  navigation.addEventListener('navigate', stay);
  const watches = frameStates().map(({ watch }) => watch);
  const mediaQueries = findQueries(outsideConditions);
  const scheme = getComputedStyle(document.documentElement).colorScheme;
  return {
    mediaQueries,
    scriptQueries: watches.flatMap((watch) => [...watch.mediaQueries]),
    hasDarkStyles:
      mediaQueries.some((query) => query.includes('prefers-color-scheme')) ||
      (scheme.includes('light') && scheme.includes('dark')),
    widthReaders: watches.flatMap((watch) => [...watch.widthReaders]),
    watchesScroll: watches.some((watch) => watch.watchesScroll) || window.onscroll !== null,
    watchesWidth:
      watches.some((watch) => watch.watchesSize || watch.widthReaders.size > 0) ||
      window.onresize !== null,
    readsLayout: watches.some((watch) => watch.readsLayout),
    url: location.href,
  };
}

function indexes(matches: Element[]): number[] {
  refreshTree(options.selectors);
  return [...new Set(matches.flatMap((match) => indexOf(match) ?? []))].sort((a, b) => a - b);
}

prepareEnvironment(options);
installHold();
muffleMouse();
const state: FrameState = { clock: installClock(options.now), watch: installWatch() };
Object.defineProperty(window, FRAME_STATE, { value: state });

const loaded = new Promise<void>((resolve) => addEventListener('load', () => resolve()));
const api: PageApi & ElementApi<Element> = {
  ...tour,
  aim,
  aimUnasked,
  indexes,
  inspect(matches, inquiry) {
    refreshTree(options.selectors);
    return inspect(matches, inquiry);
  },
  choose: (matches) => void Reflect.set(window, '__lookgateChosen', foremost(matches) ?? null),
  hasOption,
  scroll,
  resume,
  beginAction,
  endAction,
  scrollPage,
  holdWrites,
  openers,
  openerIndexes,
  isAtRest,
  reachOf,
  opening,
  loaded: async () => (document.readyState === 'complete' ? undefined : loaded),
  advance,
  measure: (thorough) => measure(options.selectors, thorough),
  invalidSelectors: () => options.selectors.filter((selector) => !isValid(selector)),
  survey,
  scrollStep,
  keepReveals,
  longWait: (ms) => state.clock.longWait(ms),
  appearance,
  outline,
  substance,
  isSealed,
  show,
  restyle,
  rest,
  nudge,
  nearness,
  matching,
  tryCss,
  scriptedRules,
  edit,
  mountSvg,
  posterSizes,
  framePoster,
  addFallbackFonts,
  bareSvgText,
};

// One string crosses the protocol much faster than a tree of objects.
Object.defineProperty(window, '__lookgate', {
  value: async (method: keyof PageApi, values: unknown[]): Promise<string> =>
    stringify((await Reflect.apply(api[method], api, values)) ?? null),
});
