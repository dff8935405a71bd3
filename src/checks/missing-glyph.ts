import { isVisible, visibleInkOf } from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';

const MAX_LISTED = 4;

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

export const missingGlyph: SceneCheck = {
  id: 'missing-glyph',
  summary: 'empty boxes in place of characters',
  severity: 'warning',
  steady: true,
  // More words in the same script are the same defect.
  tolerance: anyIncrease,
  find({ boxes }) {
    return boxes.flatMap((box): Candidate[] => {
      if (!box.missingGlyphs) return [];
      const isDrawn = visibleInkOf(box).length > 0 || (box.pseudo !== undefined && isVisible(box));
      if (!isDrawn) return [];
      const characters = [...box.missingGlyphs];
      const more =
        characters.length > MAX_LISTED ? ` and ${characters.length - MAX_LISTED} more` : '';
      const codes = characters.slice(0, MAX_LISTED).map(codeOf).join(', ') + more;
      const isIcon = /\p{Private_Use}/u.test(box.missingGlyphs);
      return [
        {
          box,
          cause: isIcon ? 'icons' : box.style.fontFamily,
          amount: 1,
          message: `${sentence(nameOf(box))} shows empty boxes: none of its fonts has ${codes}`,
          advice: isIcon
            ? 'Load the icon font, and use an icon that its version has'
            : 'Ship a web font that has these characters, since a visitor may have none',
          marks: [{ area: box.rect, note: `No font has ${codes}` }],
        },
      ];
    });
  },
};
