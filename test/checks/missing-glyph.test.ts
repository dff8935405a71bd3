import { expect, test } from 'vitest';
import { expectRule, inFrame, inShadow, TITLE } from './cases.ts';

// No font on any machine has a private character this far out.
const NO_GLYPH = '\u{10FF00}';

test('finds characters that no font can draw', async () => {
  const messages = await expectRule('missing-glyph', {
    severity: 'warning',
    broken: {
      text: `<p>Mug ${NO_GLYPH}</p>`,
      'icon without its font': `<style>i::before{content:"${NO_GLYPH}";font-family:Icons}</style><p><i></i> Basket</p>`,
      'in a frame': inFrame(`<p>Mug ${NO_GLYPH}</p>`),
      'in a shadow root': inShadow(`<p>Mug ${NO_GLYPH}</p>`),
    },
    quiet: {
      accents: '<p>Crème brûlée, Größe, € 24 – “new”</p>',
      invisible: '<p>stone&shy;ware&zwj;&#xFE0F;&#x200B;&nbsp;mug</p>',
      hidden: `${TITLE}<p style="opacity:0">${NO_GLYPH}</p><p hidden>${NO_GLYPH}</p>`,
      transparent: `${TITLE}<p style="color:transparent">${NO_GLYPH}</p>`,
    },
  });
  expect(messages.text).toMatch(/shows empty boxes: none of its fonts has U\+10FF00$/);
});
