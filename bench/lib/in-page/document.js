export const WRAPPER_CLASS = 'extra-layer';

const DRAWN_STYLES = ['color', 'font', 'background', 'border-color', 'border-radius', 'box-shadow'];

export const isWrapper = (element) => element.classList.contains(WRAPPER_CLASS);

/** The page's own elements that have a box. */
export function listDrawn() {
  const elements = [...document.body.querySelectorAll(':not(svg *)')];
  return elements.filter((element) => element.checkVisibility() && !isWrapper(element));
}

export function finishAnimations() {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime === Infinity) animation.cancel();
    else animation.finish();
  }
}

export async function settle() {
  finishAnimations();
  await document.fonts.ready;
}

/** Equal for two documents whose own elements have the same boxes and looks. */
export function describeLayout() {
  finishAnimations();
  const lines = listDrawn().map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    return [x, y, width, height, ...DRAWN_STYLES.map((name) => style.getPropertyValue(name))];
  });
  return lines.join('\n');
}

/** Without scripts, which would build the page again and bring the old words back. */
export function serialise() {
  const copy = document.documentElement.cloneNode(true);
  for (const script of copy.querySelectorAll('script, link[rel=modulepreload]')) script.remove();
  return `<!doctype html>\n${copy.outerHTML}`;
}
