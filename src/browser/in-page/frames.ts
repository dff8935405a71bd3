import type { Clock } from './clock.ts';
import type { Watch } from './watch.ts';

export const FRAME_STATE = Symbol.for('lookgate.frame');

export interface FrameState {
  clock: Clock;
  watch: Watch;
}

/** The document of a same-origin frame. */
export function documentIn(element: Element): Document | undefined {
  if (element.localName !== 'iframe') return undefined;
  return (element as HTMLIFrameElement).contentDocument ?? undefined;
}

/** The state of this window and of every same-origin frame below it. */
export function frameStates(root: Window = window): FrameState[] {
  const own = Reflect.get(root, FRAME_STATE) as FrameState | undefined;
  const states = own ? [own] : [];
  for (let index = 0; root[index]; index++) {
    const frame = root[index] as Window;
    // Another origin's window shows no prototype, and throws on nearly anything else.
    if (Object.getPrototypeOf(frame) !== null) states.push(...frameStates(frame));
  }
  return states;
}

export function setQuiet(quiet: boolean): void {
  for (const { watch } of frameStates()) {
    watch.quiet = quiet;
    watch.measured = true;
  }
}

export function parentOf(element: Element): Element | null {
  if (element.assignedSlot) return element.assignedSlot;
  if (element.parentElement) return element.parentElement;
  const root = element.parentNode as ShadowRoot | Document | null;
  if (root && 'host' in root) return root.host;
  return root?.defaultView?.frameElement ?? null;
}

export function isWithin(element: Element | null, ancestor: Element): boolean {
  for (let current = element; current; current = parentOf(current)) {
    if (current === ancestor) return true;
  }
  return false;
}

/** An element's children as they are rendered. */
export function renderedChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element.localName === 'slot') {
    const assigned = (element as HTMLSlotElement).assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const inner = documentIn(element)?.documentElement;
  return inner ? [inner] : element.childNodes;
}

/** Where a document's viewport starts in the top page's viewport. */
export function offsetOf(owner: Document): { x: number; y: number } {
  const frame = owner.defaultView?.frameElement;
  if (!frame) return { x: 0, y: 0 };
  const outer = offsetOf(frame.ownerDocument);
  const rect = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  return {
    x: outer.x + rect.x + frame.clientLeft + Number.parseFloat(style.paddingLeft),
    y: outer.y + rect.y + frame.clientTop + Number.parseFloat(style.paddingTop),
  };
}
