// Boxes that show the start of their content and offer the rest.

import { isButton, isOutOfFlow, visibleTextIn } from '../../browser/content.ts';
import { type Box, memoise, subtree } from '../../browser/scene.ts';

const OFFERS_REST =
  /^\W*more\b|\b(read|show|see|view|load) (more|all|full|the rest)\b|\b(expand|continue reading)\b/i;
/** A neighbour with more boxes than this is a section of its own, not this box's control. */
const MAX_CONTROL_BOXES = 12;

function neighboursOf(clipper: Box): Box[] {
  const siblings = clipper.parent?.children ?? [];
  const at = siblings.indexOf(clipper);
  return [siblings[at - 1], siblings[at + 1]]
    .map((box) => (box ? subtree(box) : []))
    .filter((boxes) => boxes.length <= MAX_CONTROL_BOXES)
    .flat();
}

const isClosed = ({ element }: Box): boolean =>
  element.attributes['aria-expanded'] === 'false' && !element.attributes['aria-haspopup'];

const isFade = (background: string): boolean => /gradient\(.*(, 0\)|\/ 0\))/.test(background);

/** Its content fades out, by a mask or under a gradient, which tells that there is more. */
export const fadesOut = memoise((clipper: Box): boolean => {
  if (clipper.style.maskImage !== 'none') return true;
  if (clipper.pseudo?.some(({ backdrop = '' }) => isFade(backdrop))) return true;
  const isVeil = (box: Box): boolean =>
    isOutOfFlow(box) && box.rect.height < clipper.rect.height && isFade(box.style.backgroundImage);
  return [...clipper.children, ...neighboursOf(clipper)].some(isVeil);
});

/** A closed section that is exactly as high as the button that opens it. */
function showsOnlyItsToggle(clipper: Box): boolean {
  const [header] = clipper.children;
  const height = clipper.scroll?.port.height ?? 0;
  if (!header || Math.abs(header.rect.height - height) > 2) return false;
  return [header, ...header.children].some(isButton);
}

/** A control shows the rest in place. */
export const isExpandable = memoise((clipper: Box): boolean => {
  if (/height|grid-template-rows/.test(clipper.style.transitionProperty ?? '')) return true;
  if ([clipper, ...clipper.children].some(isClosed) || showsOnlyItsToggle(clipper)) return true;
  return neighboursOf(clipper).some(
    (box) => isClosed(box) || (isButton(box) && OFFERS_REST.test(visibleTextIn(box))),
  );
});

export const linksToRest = (clipper: Box): boolean =>
  neighboursOf(clipper).some(
    (box) => box.element.tag === 'a' && OFFERS_REST.test(visibleTextIn(box)),
  );
