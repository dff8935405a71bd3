import type { BoxFact, Rect } from '../facts.ts';
import { intersect, isEmpty, move, touches } from '../rect.ts';
import { documentIn, isWithin, offsetOf, parentOf } from './frames.ts';
import { pinnedAncestor } from './reveal.ts';
import { bringIntoView, scrollBack } from './scrolling.ts';
import type { Tree } from './tree.ts';

export const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button], [role=link], [role=tab], [role=menuitem]';

/** The centre first: it settles nearly every control with one test. */
export const POINTS = [
  [0.5, 0.5],
  [0.15, 0.25],
  [0.85, 0.25],
  [0.15, 0.75],
  [0.85, 0.75],
] as const;

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = hit.shadowRoot ?? documentIn(hit);
    const offset = offsetOf(documentIn(hit) ?? hit.ownerDocument);
    const inner = root?.elementFromPoint(x - offset.x, y - offset.y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** What takes the clicks at every point of an area, if the control takes none. */
function coverOf(control: Element, area: Rect): Element | undefined {
  let cover: Element | undefined;
  for (const [x, y] of POINTS) {
    const hit = elementAt(area.x + area.width * x, area.y + area.height * y);
    if (!hit || isWithin(hit, control) || hit.closest('label')?.control === control) return;
    cover ??= hit;
  }
  return cover;
}

/** The control's first line or box, where it is on screen now. */
export function areaOf(control: Element): Rect {
  const [first = control.getBoundingClientRect()] = control.getClientRects();
  const offset = offsetOf(control.ownerDocument);
  return move(first, offset.x, offset.y);
}

function centreHit(area: Rect): Element | null {
  return elementAt(area.x + area.width / 2, area.y + area.height / 2);
}

/** The nearest box that scrolls the element, or that may take it out of a scroller. */
function carrierOf(element: Element): Element | null {
  for (let step: Element | null = element; step; step = parentOf(step)) {
    const { position, overflow } = getComputedStyle(step);
    const scrolls = step !== element && /auto|scroll/.test(overflow);
    if (scrolls || /absolute|fixed|sticky/.test(position)) return step;
  }
  return null;
}

/** Where one of the two is pinned, tries the control at other places on the screen and the page. */
function isFreedByScrolling(control: Element, cover: Element, atRest: Rect): boolean {
  if (!pinnedAncestor(cover) && !pinnedAncestor(control)) return false;
  // Such as two links of one sidebar, which move as one.
  if (carrierOf(cover) === carrierOf(control) && !isWithin(control, cover)) return false;
  const isFree = (): boolean =>
    centreHit(areaOf(control)) !== null && !coverOf(control, areaOf(control));
  const { clientHeight, scrollHeight } = document.documentElement;
  // Such as a footer that the page uncovers at its end.
  bringIntoView(document.documentElement, { area: { ...atRest, y: scrollHeight } });
  if (isFree()) return true;

  return [0.02, 0.25, 0.5, 0.75, 0.98].some((share) => {
    const y = atRest.y - (clientHeight - atRest.height) * share;
    bringIntoView(control, { area: { ...atRest, y, height: clientHeight } });
    return isFree();
  });
}

/** In a closed drawer or section. Knowing that spares a scroll for each of a menu's links. */
function isPutAway(control: Element, atRest: Rect): boolean {
  const drawer = pinnedAncestor(control);
  const screen = { x: 0, y: atRest.y, width: document.documentElement.clientWidth, height: 1 };
  if (drawer && control.ownerDocument === document && !touches(atRest, screen)) return true;
  for (let step = parentOf(control); step && step !== drawer; step = parentOf(step)) {
    if (step.clientHeight === 0 && getComputedStyle(step).overflowY === 'hidden') return true;
  }
  return false;
}

function findCover(control: Element, atRest: Rect): Element | undefined {
  // Most controls are on screen after the scroll for an earlier one.
  if (isWithin(centreHit(areaOf(control)), control)) return undefined;
  if (isPutAway(control, atRest)) return undefined;
  const shown = bringIntoView(control, { area: atRest, centre: true });
  // A sticky control does not move as far as the page does.
  const onScreen = intersect(move(shown.area, -shown.dx, -shown.dy), areaOf(control));
  if (onScreen.width < 2 || onScreen.height < 2) return undefined;
  const cover = coverOf(control, onScreen);
  return cover && !isFreedByScrolling(control, cover, atRest) ? cover : undefined;
}

/** Finds the controls that no click can reach, wherever a visitor scrolls. */
export function markCoveredControls(tree: Tree, boxes: BoxFact[]): void {
  const controls = boxes.map((box) => {
    const control = tree.nodes[box.element] as Element;
    return { box, control, atRest: areaOf(control) };
  });
  for (const { box, control, atRest } of controls) {
    let cover = isEmpty(atRest) ? null : (findCover(control, atRest) ?? null);
    while (cover && !tree.indexOf.has(cover)) cover = parentOf(cover);
    if (cover) box.coveredBy = tree.indexOf.get(cover);
  }
  scrollBack();
}
