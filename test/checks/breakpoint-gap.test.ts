import { expect, test } from 'vitest';
import { expectRule, inShadow, TITLE } from './cases.ts';

const menus = (css: string) =>
  `<style>${css}</style>${TITLE}<button class="burger">Menu</button><nav class="links"><a href="/">Shop</a></nav>`;
const swap = (narrow: string, wide: string) =>
  menus(`@media (${narrow}){.links{display:none}} @media (${wide}){.burger{display:none}}`);

test('finds a layout that lives between two breakpoints', async () => {
  const messages = await expectRule('breakpoint-gap', {
    severity: 'warning',
    widths: [590, 610],
    broken: {
      'both menus': swap('max-width:599px', 'min-width:602px'),
      'no menu': swap('max-width:604px', 'min-width:604px'),
      'in a shadow root': inShadow(swap('max-width:599px', 'min-width:602px')),
    },
    quiet: {
      meeting: swap('max-width:599px', 'min-width:600px'),
      bootstrap: swap('max-width:599.98px', 'min-width:600px'),
      ranges: swap('width < 600px', 'width >= 600px'),
      'only a colour': menus(
        '@media (max-width:599px){.links{display:none}} @media (min-width:602px){h1{color:#024}}',
      ),
    },
  });
  expect(messages['both menus']).toMatch(/^A layout exists only at 600 to 601 px/);
});
