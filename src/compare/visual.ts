// Tells how two looks differ, by element. A change of markup or style counts only if it shows.

import {
  hasBackground,
  hasOutline,
  holdsContent,
  isField,
  isMedia,
  isVisible,
  showsContent,
  visibleRectOf,
} from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import {
  areaOf,
  contains,
  enclose,
  grow,
  indexByRow,
  intersect,
  move,
  roundOut,
} from '../browser/rect.ts';
import { type Box, closest, memoise } from '../browser/scene.ts';
import { type Bitmap, difference, differsFromAfar } from '../images/bitmap.ts';
import { isIdentical, type Look, PAGE, pixelsOf, SCREEN, surfaceOf } from './look.ts';
import { counterpart, matchingOf } from './match.ts';
import { diffStyles, ownChanges, type StyleChange } from './styles.ts';

/** Shadows and outlines reach this far beyond a box. */
export const HALO_PX = 12;
/** Fewer differing pixels than this are noise from anti-aliasing. */
const MIN_PIXELS = 3;
const MOVES_OTHERS = /^(margin|inset|transform|position|float)$/;

export interface VisualChange {
  kind: 'added' | 'removed' | 'text' | 'style' | 'resized' | 'moved' | 'pixels';
  base?: Box;
  head?: Box;
  styles?: StyleChange[];
}

interface Pair {
  base: Box;
  head: Box;
}

export interface Looks {
  base: Look;
  head: Look;
}

export const isMasked = (box: Box, masks: string[], origin: string): boolean =>
  // The two sides are served on different ports.
  box.element.text.includes(new URL(origin).host) ||
  (box.element.marks?.some((mark) => masks.includes(mark)) ?? false);

const draws = memoise((box: Box): boolean => {
  const paints = isVisible(box) && (hasBackground(box) || hasOutline(box));
  return paints || holdsContent(box) || box.children.some(draws);
});

const isResized = ({ base, head }: Pair): boolean =>
  Math.abs(base.rect.width - head.rect.width) >= 0.5 ||
  Math.abs(base.rect.height - head.rect.height) >= 0.5;

const isMoved = ({ base, head }: Pair): boolean =>
  Math.abs(base.rect.x - head.rect.x) >= 0.5 || Math.abs(base.rect.y - head.rect.y) >= 0.5;

/** An element's pixels on the head and on the base, wherever it has moved. */
export function pixelsOfPair(
  looks: Looks,
  { base, head }: Pair,
  halo: number,
): Promise<[Bitmap, Bitmap]> {
  const own = enclose([head.rect, ...head.lines]);
  const area = roundOut(intersect(grow(own, halo), head.reach));
  const dx = Math.round(base.rect.x) - Math.round(head.rect.x);
  const dy = Math.round(base.rect.y) - Math.round(head.rect.y);
  return Promise.all([
    pixelsOf(looks.head, surfaceOf(head, looks.head), area),
    pixelsOf(looks.base, surfaceOf(base, looks.base), move(area, dx, dy)),
  ]);
}

async function pixelsDiffer(looks: Looks, pair: Pair, halo: number = 0): Promise<boolean> {
  const [after, before] = await pixelsOfPair(looks, pair, halo);
  return (difference(after, before)?.pixels ?? 0) >= MIN_PIXELS;
}

/** The topmost boxes that one side shows and the other does not. */
function findUnpaired(root: Box | undefined, partnerOf: (box: Box) => Box | undefined): Box[] {
  const isShared = memoise((box: Box): boolean => {
    const partner = partnerOf(box);
    return (
      (partner !== undefined && draws(partner)) ||
      box.children.some((child) => draws(child) && isShared(child))
    );
  });
  const visit = (box: Box): Box[] => {
    if (!draws(box)) return [];
    if (!isShared(box)) return [box];
    // A new wrapper around old content is a change only if it is drawn itself.
    const isDrawnWrapper =
      !partnerOf(box) && (hasBackground(box) || hasOutline(box) || showsContent(box));
    return [...(isDrawnWrapper ? [box] : []), ...box.children.flatMap(visit)];
  };
  return root ? visit(root) : [];
}

async function findEdits(looks: Looks, pairs: Pair[]): Promise<VisualChange[]> {
  const origins: [string, string] = [looks.base.scene.log.origin, looks.head.scene.log.origin];
  const allChanges = new Map<Box | undefined, StyleChange[]>();
  const changes: VisualChange[] = [];
  // Every row of a list may ask about the whole list, which can be many screens tall.
  const answers = new Map<string, Promise<boolean>>();
  function differs(pair: Pair, halo: number): Promise<boolean> {
    const key = [pair.base.index, pair.head.index, halo].join();
    const answer = answers.get(key) ?? pixelsDiffer(looks, pair, halo);
    answers.set(key, answer);
    return answer;
  }

  for (const pair of pairs) {
    const { base, head } = pair;
    const before = looks.base.appearance?.[base.index];
    const after = looks.head.appearance?.[head.index];
    const all = before && after ? diffStyles(before, after, origins) : [];
    allChanges.set(head, all);
    const paired = closest(head.parent, (box) => allChanges.has(box));
    const styles = ownChanges(all, allChanges.get(paired) ?? []);

    const words = ({ element }: Box): string =>
      element.text || element.attributes.placeholder || '';
    const reworded = words(base) !== words(head);
    if (!reworded && styles.length === 0) continue;

    const parents = base.parent && head.parent ? { base: base.parent, head: head.parent } : pair;
    const displaces = styles.some(({ property }) => MOVES_OTHERS.test(property));
    const halo = styles.some(({ property }) => property === 'box-shadow') ? HALO_PX : 0;
    const shows =
      (isResized(pair) && (showsContent(head) || hasBackground(head) || isResized(parents))) ||
      (displaces && (isMoved(pair) || isResized(parents))) ||
      (await differs(displaces ? parents : pair, halo));
    if (shows) changes.push({ kind: reworded ? 'text' : 'style', ...pair, styles });
  }
  return changes;
}

/** Pictures, charts and icons can change with no change to any fact. */
async function findRepainted(
  looks: Looks,
  pairs: Pair[],
  known: VisualChange[],
): Promise<VisualChange[]> {
  const areas = known.flatMap(({ head }) => (head ? [grow(head.rect, HALO_PX)] : []));
  const explained = indexByRow(areas, (area) => area);
  const changes: VisualChange[] = [];
  for (const pair of pairs) {
    const { base, head } = pair;
    const isPicture = isMedia(head) || isField(head) || (head.pseudo && head.children.length === 0);
    if (!isPicture || head.element.tag === 'iframe' || isResized(pair) || !isVisible(head))
      continue;
    if (explained(head.rect).length > 0) continue;

    // A picture that moved by part of a pixel is smoothed differently, and is still the same.
    const isSmoothed = isMoved(pair) && JSON.stringify(base.pseudo) === JSON.stringify(head.pseudo);
    const differs = isSmoothed
      ? differsFromAfar(...(await pixelsOfPair(looks, pair, -1)))
      : await pixelsDiffer(looks, pair);
    if (differs) changes.push({ kind: 'pixels', ...pair });
  }
  return changes;
}

async function differingAreas({ base, head }: Looks): Promise<{ surface: number; area: Rect }[]> {
  const { toBase } = matchingOf(base.scene, head.scene);
  const areas: { surface: number; area: Rect }[] = [];
  for (const [surface, tiles] of head.surfaces) {
    const inBase = surface === SCREEN || surface === PAGE ? surface : (toBase[surface] ?? PAGE);
    for (const [index, tile] of tiles.entries()) {
      if (base.surfaces.get(inBase)?.[index]?.png.equals(tile.png)) continue;
      const found = difference(
        await pixelsOf(head, surface, tile.area),
        await pixelsOf(base, inBase, tile.area),
      );
      if (found && found.pixels >= MIN_PIXELS) areas.push({ surface, area: found.region });
    }
  }
  return areas;
}

/** For a difference that no fact explains: the first thing resized or moved, or else its place. */
async function findUnexplained(looks: Looks, pairs: Pair[]): Promise<VisualChange[]> {
  const areas = await differingAreas(looks);
  if (areas.length === 0) return [];
  const resized = pairs.filter(isResized);
  const innermost = resized.find(({ head }, index) => resized[index + 1]?.head.parent !== head);
  if (innermost) return [{ kind: 'resized', ...innermost }];
  const moved = pairs.find(isMoved);
  if (moved) return [{ kind: 'moved', ...moved }];

  const around = areas.map(({ surface, area }) => {
    const holders = pairs.filter(
      ({ head }) =>
        (surface === SCREEN || surfaceOf(head, looks.head) === surface) &&
        contains(grow(visibleRectOf(head), HALO_PX), area),
    );
    return holders.sort((a, b) => areaOf(a.head.rect) - areaOf(b.head.rect))[0] ?? pairs[0];
  });
  return [...new Set(around)].map((pair) => ({ kind: 'pixels', ...pair }));
}

export function pairsOf({ base, head }: Looks): Pair[] {
  return head.scene.boxes.flatMap((box) => {
    const other = counterpart(box, base.scene, head.scene);
    const isSeen = other && (box.index === 0 || (draws(box) && draws(other)));
    return isSeen ? [{ base: other, head: box }] : [];
  });
}

export async function compareLooks(looks: Looks, masks: string[]): Promise<VisualChange[]> {
  const { base, head } = looks;
  if (isIdentical(base, head)) return [];
  const { toHead } = matchingOf(base.scene, head.scene);
  const isOpen = (box: Box, { scene }: Look): boolean =>
    !closest(box, (step) => isMasked(step, masks, scene.log.origin));

  const pairs = pairsOf(looks).filter((pair) => isOpen(pair.head, head));
  const added = findUnpaired(head.scene.boxes[0], (box) =>
    counterpart(box, base.scene, head.scene),
  );
  const removed = findUnpaired(base.scene.boxes[0], (box) =>
    head.scene.boxOf.get(toHead[box.index] ?? -1),
  );
  const changes: VisualChange[] = [
    ...added
      .filter((box) => isOpen(box, head))
      .map((box) => ({ kind: 'added' as const, head: box })),
    ...removed
      .filter((box) => isOpen(box, base))
      .map((box) => ({ kind: 'removed' as const, base: box })),
    ...(await findEdits(looks, pairs)),
  ];
  changes.push(...(await findRepainted(looks, pairs, changes)));
  return changes.length > 0 ? changes : findUnexplained(looks, pairs);
}
