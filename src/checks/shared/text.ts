import { hintsOf } from '../../browser/content.ts';
import { type Box, closest } from '../../browser/scene.ts';

const CODE =
  /^(code|pre|kbd|samp|var|tt|textarea)\b|\b(hljs|prettyprint|highlight|codemirror|monaco|language-\w+|code-?block|font-mono)\b/;

export function isCodeSample(box: Box): boolean {
  if (
    /^(ui-)?monospace|mono\b|courier|consolas|menlo/i.test(
      box.style.fontFamily?.split(',')[0] ?? '',
    )
  ) {
    const body = closest(box, ({ element }) => element.tag === 'body');
    // On a page that is all set in such a font, it marks nothing.
    if (box.parent !== body && box.style.display === 'inline') return true;
  }
  const sample = closest(box, ({ element }) => {
    return CODE.test(hintsOf(element)) || 'contenteditable' in element.attributes;
  });
  return sample !== undefined;
}
