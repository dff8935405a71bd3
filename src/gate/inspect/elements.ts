// The elements to tell of, each with a selector that is proved as a contract would use it.

import type { Tab } from '../../browser/tab.ts';
import { ActionFailure, askAbout, find } from '../../browser/targets.ts';
import type { Stop } from '../../browser/tour-facts.ts';
import { count } from '../../output/plain.ts';
import type { InspectedElement, Inspection } from './inspection.ts';

const MAX_IN_OUTLINE = 50;
const MAX_MATCHES = 20;
const MAX_ROLES = 6;

export interface Listing {
  elements: InspectedElement[];
  /** By which the page knows each of the elements. */
  keys: number[];
  unmatched: Inspection['unmatched'];
}

export async function match(
  tab: Tab,
  selector: string,
): Promise<{ keys: number[]; mistake?: string }> {
  try {
    return { keys: await askAbout(tab, await find(tab, { selector }), 'tourKeys') };
  } catch (error) {
    if (!(error instanceof ActionFailure)) throw error;
    return { keys: [], mistake: error.message };
  }
}

async function prove(
  tab: Tab,
  { key, candidates }: Stop,
): Promise<Pick<InspectedElement, 'selector' | 'fragile'>> {
  let last = '';
  for (const { selector, isProved, isFragile } of candidates) {
    const keys = isProved ? [key] : (await match(tab, selector)).keys;
    if (keys.length === 1 && keys[0] === key)
      return isFragile ? { selector, fragile: true } : { selector };
    // A shadow root and its host's children can share a position.
    last = `${selector} >> nth=${keys.indexOf(key)}`;
  }
  return { selector: last, fragile: true };
}

async function describe(
  tab: Tab,
  keys: number[],
  styles: string[] | 'telling',
): Promise<InspectedElement[]> {
  const stops = await tab.call('describeStops', keys, styles);
  return Promise.all(
    stops.map(async (stop, index) => ({
      number: index + 1,
      ...(await prove(tab, stop)),
      ...stop.view,
    })),
  );
}

export async function listOutline(tab: Tab, styles: string[], leftOut: string[]): Promise<Listing> {
  const { keys, others, hiddenControls, frames } = await tab.call('overview', MAX_IN_OUTLINE);
  const roles = Object.entries(others).toSorted(([, a], [, b]) => b - a);
  const total = roles.reduce((sum, [, amount]) => sum + amount, 0);
  if (total > 0) {
    const most = roles.slice(0, MAX_ROLES).map(([role, amount]) => `${role} ${amount}`);
    leftOut.push(`${total} more of the outline (${most.join(', ')}). Give selectors to see them`);
  }
  if (hiddenControls > 0) leftOut.push(count(hiddenControls, 'hidden control'));
  if (frames > 0) leftOut.push(`what is inside ${count(frames, 'frame')}`);
  return { keys, elements: await describe(tab, keys, styles), unmatched: [] };
}

export async function listMatches(
  tab: Tab,
  selectors: string[],
  styles: string[],
  leftOut: string[],
): Promise<Listing> {
  const share = Math.max(1, Math.floor(MAX_MATCHES / selectors.length));
  const chosen = new Set<number>();
  const unmatched: Listing['unmatched'] = [];
  for (const selector of selectors) {
    const { keys, mistake } = await match(tab, selector);
    if (keys.length === 0) unmatched.push({ selector, reason: mistake ?? 'matches nothing' });
    if (keys.length > share)
      leftOut.push(`${keys.length - share} more of the ${keys.length} matches of ${selector}`);
    for (const key of await tab.call('foremostKeys', keys, share)) chosen.add(key);
  }
  const keys = [...chosen];
  return {
    keys,
    elements: await describe(tab, keys, styles.length > 0 ? styles : 'telling'),
    unmatched,
  };
}
