import type { BoxFact, Rect, Scroll } from '../facts.ts';
import { contains, isEmpty, move } from '../rect.ts';
import { documentIn, isWithin, offsetOf, parentOf } from './frames.ts';
import { bringIntoView, scrollBack } from './scrolling.ts';
import type { Tree } from './tree.ts';

export const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button], [role=link], [role=tab], [role=menuitem]';

/** The centre first: it settles nearly every control with one test. */
const POINTS = [
  [0.5, 0.5],
  [0.15, 0.25],
  [0.85, 0.25],
  [0.15, 0.75],
  [0.85, 0.75],
] as const;

function elementAt(x: number, y: number): Element | null {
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

function pinnedAncestor(element: Element | null): Element | null {
  for (let current = element; current; current = parentOf(current)) {
    if (/fixed|sticky/.test(getComputedStyle(current).position)) return current;
  }
  return null;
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

/** Finds the controls that no click can reach, wherever a visitor scrolls. */
export function markCoveredControls(tree: Tree, controls: BoxFact[], viewport: Scroll): void {
  let shift = { dx: 0, dy: 0 };
  const restingAreas = controls.map((box) => {
    const control = tree.nodes[box.element] as Element;
    const [first] = control.getClientRects();
    const offset = offsetOf(control.ownerDocument);
    return first ? move(first, offset.x, offset.y) : box.rect;
  });

  controls.forEach((box, index) => {
    const control = tree.nodes[box.element] as Element;
    const area = restingAreas[index] as Rect;
    if (isEmpty(area)) return;

    // Most controls are on screen after the scroll for an earlier one.
    const onScreen = move(area, -shift.dx, -shift.dy);
    const quick = contains(viewport.port, onScreen) && centreHit(onScreen);
    if (quick && isWithin(quick, control)) return;

    const shown = bringIntoView(control, { area, centre: true });
    shift = shown;
    if (shown.area.width < 2 || shown.area.height < 2) return;
    const cover = coverOf(control, move(shown.area, -shown.dx, -shown.dy));
    if (!cover || (pinnedAncestor(cover) && isFreedByScrolling(control, area))) {
      shift = bringIntoView(control, { area, centre: true });
      return;
    }
    let known: Element | null = cover;
    while (known && !tree.indexOf.has(known)) known = parentOf(known);
    if (known) box.coveredBy = tree.indexOf.get(known);
  });
  scrollBack();
}

function centreHit(area: Rect): Element | null {
  return elementAt(area.x + area.width / 2, area.y + area.height / 2);
}

/** Tries the control at the top, in the middle and at the bottom of the screen. */
function isFreedByScrolling(control: Element, area: Rect): boolean {
  const screen = document.documentElement.clientHeight;
  return [0.02, 0.25, 0.5, 0.75, 0.98].some((share) => {
    const around = { ...area, y: area.y - (screen - area.height) * share, height: screen };
    const { dx, dy } = bringIntoView(control, { area: around });
    const onScreen = move(area, -dx, -dy);
    return centreHit(onScreen) !== null && coverOf(control, onScreen) === undefined;
  });
}
