// The words that a reader of a page gets to see.

const MIN_SIDE_PX = 4;
const MAX_SCREENS = 30;
const NO_COLOUR = /^rgba\(.*, 0\)$|\/ 0\)$/;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function endAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else animation.cancel();
  }
}

/** The nearest element around a text that passes a test of its `display`. */
function around(text: Text, isWanted: (display: string) => boolean): Element {
  let element = text.parentElement ?? document.body;
  while (element.parentElement && !isWanted(getComputedStyle(element).display)) {
    element = element.parentElement;
  }
  return element;
}

function hasPaint(element: Element): boolean {
  const { webkitTextFillColor, webkitTextStrokeWidth } = getComputedStyle(element);
  if (!NO_COLOUR.test(webkitTextFillColor) || webkitTextStrokeWidth !== '0px') return true;
  for (let each: Element | null = element; each; each = each.parentElement) {
    if (getComputedStyle(each).backgroundClip.includes('text')) return true;
  }
  return false;
}

/** A hit test misses what is off the screen, or clipped away. */
function isOnScreen(text: Text): boolean {
  const owner = around(text, (display) => display !== 'contents');
  const isVisible = owner.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  if (!isVisible || !hasPaint(owner)) return false;
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()].some(
    ({ x, y, width, height }) =>
      height >= MIN_SIDE_PX &&
      document.elementsFromPoint(x + width / 2, y + height / 2).includes(owner),
  );
}

function allTexts(): Text[] {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts;
}

/** Scrolls through the page, and gives the text that showed: whole by block, and piece by piece. */
export async function readShownTexts(): Promise<string[]> {
  const style = document.createElement('style');
  style.textContent = '* { pointer-events: auto !important }';
  document.head.append(style);
  const shown = new Set<Text>();
  const step = innerHeight / 2;
  for (let top = 0; top < MAX_SCREENS * innerHeight; top += step) {
    scrollTo({ top, behavior: 'instant' });
    // An observer that reveals content is told after the first frame.
    await nextFrame();
    await nextFrame();
    endAnimations();
    for (const text of allTexts()) {
      if (!shown.has(text) && isOnScreen(text)) shown.add(text);
    }
    if (top + innerHeight >= document.documentElement.scrollHeight) break;
  }
  const blocks = new Map<Element, string>();
  const pieces = allTexts().filter((each) => shown.has(each));
  for (const text of pieces) {
    // The parts of a price are often laid out side by side, as a row's items.
    const own = around(text, (display) => !/^(inline|contents)/.test(display));
    const block = own.matches('span, sup, small, b, strong') ? (own.parentElement ?? own) : own;
    blocks.set(block, (blocks.get(block) ?? '') + text.data);
  }
  return [...blocks.values(), ...pieces.map(({ data }) => data)];
}
