import { hintsOf, visibleInkOf } from '../../browser/content.ts';
import { type Box, closest, memoise, type Scene } from '../../browser/scene.ts';

const CODE =
  /^(code|pre|kbd|samp|var|tt) |\b(hljs|prettyprint|codemirror|monaco|language-\w+|code-?block)\b/;
const MONOSPACE = /mono|courier|consolas|menlo/i;

const isMonospace = ({ style }: Box): boolean => MONOSPACE.test(style.fontFamily ?? '');

/** On a page that is all set in a typewriter font, that font marks nothing. */
const hasProseFont = memoise(({ boxes }: Scene): boolean =>
  boxes.some((box) => visibleInkOf(box).length > 0 && !isMonospace(box)),
);

export const isSetAsCode = (box: Box, scene: Scene): boolean =>
  isMonospace(box) && hasProseFont(scene);

export function isCodeSample(box: Box): boolean {
  const sample = closest(box, ({ element }) => {
    return CODE.test(hintsOf(element)) || 'contenteditable' in element.attributes;
  });
  return sample !== undefined;
}

const isLandmark = ({ element }: Box): boolean =>
  /^(header|nav|footer|aside)$/.test(element.tag) ||
  /^(banner|navigation|contentinfo)$/.test(element.attributes.role ?? '');

/** The texts in a region, without the header, navigation and footer that every page has. */
export function mainTextsIn(region: Box): Box[] {
  const own = visibleInkOf(region).length > 0 ? [region] : [];
  return [...own, ...region.children.filter((box) => !isLandmark(box)).flatMap(mainTextsIn)];
}

export const lengthOf = (texts: Box[]): number =>
  texts.reduce((sum, { element }) => sum + element.text.length, 0);
