// What a visitor has lost between two renders of one page at one width.

import { quote } from '../../browser/naming.ts';
import type { Item } from '../../pages/inventory-items.ts';
import { pairItems, squeeze, withoutLeaks, wordsOf } from './pairing.ts';

const SMALLEST_FONT_PX = 12;
const SMALLEST_TARGET_PX = 24;
/** A heading may shrink to fit a phone, and still has to be a heading. */
const SMALLEST_SCALE = 0.3;
/** Of a letter, as a share of its line's height. Narrow type has 0.3. */
const NARROWEST_LETTER = 0.22;
const UNREADABLE_CONTRAST = 2;
/** What a page shows while it waits for a script, or when that has failed. */
const STOPGAP =
  /loading|wait|error|fail|wrong|unable|could(n.t| not)|try again|retry|reload|not found/i;

export interface Circumstances {
  /** The fix ends a failure of a script or a request, of which some text may be the symptom. */
  wasBroken: boolean;
  /** The page was an error screen, so only what the base has too is its content. */
  wasDown: boolean;
  /** The labels of the base's items, squeezed. */
  onBase: Set<string>;
}

export interface Loss {
  item: Item;
  /** A sentence with the numbers. */
  text: string;
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const size = ({ width, height }: Item): string => `${Math.round(width)} × ${Math.round(height)} px`;

function cutOf(was: Item, now: Item): string | undefined {
  if (now.share > 0.98 || (was.slides && now.slides)) return undefined;
  const seen = `${percent(now.share)} of it can be seen`;
  if (now.mayTruncate && now.kind === 'text') {
    if (!was.mayTruncate) return `is cut short by an ellipsis or a line clamp: ${seen}`;
    // The author chose to truncate it, in whatever room it has.
    if (now.share >= Math.min(was.share, 0.2)) return undefined;
  }
  const tolerance = now.kind === 'text' ? 0.04 : 0.25;
  if (now.share < was.share - tolerance)
    return `is cut off: ${seen}, down from ${percent(was.share)}`;
  const isHushed = was.isReported && !now.isReported && now.share < 0.9;
  const staysPutAway = was.share === 0 && now.share === 0;
  if (isHushed && now.kind === 'text' && !staysPutAway) return `is still cut off: ${seen}`;
  return undefined;
}

function shrinkageOf(was: Item, now: Item): string | undefined {
  if (was.fontSize === undefined) {
    const isTiny = (side: 'width' | 'height'): boolean =>
      now[side] < Math.min(was[side] / 2, SMALLEST_TARGET_PX);
    // A link is as small as its text, which is judged by itself.
    const hasShrunk = was.kind !== 'link' && (isTiny('width') || isTiny('height'));
    return hasShrunk ? `shrinks from ${size(was)} to ${size(now)}` : undefined;
  }
  // By the line's height, which a transform or a zoom changes too.
  const scale = now.height / was.height;
  const drawn = was.fontSize * scale;
  if (scale < SMALLEST_SCALE || (scale < 0.9 && drawn < SMALLEST_FONT_PX - 0.75)) {
    const least = Math.max(Math.min(SMALLEST_FONT_PX, was.fontSize), was.fontSize * SMALLEST_SCALE);
    return `shrinks from ${Math.round(was.fontSize)} px to ${Math.round(drawn)} px, and needs at least ${Math.ceil(least)} px`;
  }
  const letterOf = ({ width, height, label }: Item): number => width / height / label.length;
  const narrowing = letterOf(now) / letterOf(was);
  if (narrowing < 0.65 && letterOf(now) < NARROWEST_LETTER) {
    return `is squeezed to ${percent(narrowing)} of its width`;
  }
  return undefined;
}

function fadingOf(was: Item, now: Item): string | undefined {
  const veil = now.veils.find((one) => !was.veils.includes(one));
  if (veil) return `is put behind ${veil}`;
  if (now.opacity < was.opacity * 0.6) {
    return `fades from an opacity of ${was.opacity.toFixed(2)} to ${now.opacity.toFixed(2)}`;
  }
  const [before = 21, after = 21] = [was.contrast, now.contrast];
  if (was.contrast && after < UNREADABLE_CONTRAST && after < before - 0.02) {
    return `fades into its background: the contrast falls from ${before.toFixed(2)} to ${after.toFixed(2)}`;
  }
  return undefined;
}

function isSymptom(item: Item, has: Item[], page: Circumstances): boolean {
  const rest = withoutLeaks(item.label);
  const isReplaced = has.some(({ address }) => address.startsWith(item.address));
  if (rest !== item.label && item.kind === 'text') {
    // Such as `undefined` alone, or `Hello, undefined` that has become `Welcome`.
    if (wordsOf(rest).length === 0 || (page.wasBroken && isReplaced)) return true;
  }
  if (!page.wasBroken) return false;
  if (STOPGAP.test(item.label) || (isReplaced && item.kind === 'text')) return true;
  return page.wasDown && !page.onBase.has(squeeze(item.label));
}

export function findLosses(had: Item[], has: Item[], page: Circumstances): Loss[] {
  const pairs = pairItems(had, has);
  return had.flatMap((item) => {
    const now = pairs.get(item);
    const name = `the ${item.kind} ${quote(item.label, 48)}`;
    if (now) {
      const harm = cutOf(item, now) ?? shrinkageOf(item, now) ?? fadingOf(item, now);
      return harm ? { item, text: `${name} ${harm}` } : [];
    }
    // A closed drawer waits off screen, where nobody sees it anyway.
    const wasPutAway = item.share === 0 && !item.isReported;
    if (wasPutAway || isSymptom(item, has, page)) return [];
    const heir = has.find(({ kind, address }) => kind === 'text' && address === item.address);
    const isReworded =
      item.kind === 'text' && heir && !had.some(({ label }) => label === heir.label);
    if (!isReworded) return { item, text: `${name} is hidden or removed` };
    const lengths = `${item.label.length} characters become ${heir.label.length}`;
    return { item, text: `${name} now reads ${quote(heir.label, 48)}: ${lengths}` };
  });
}
