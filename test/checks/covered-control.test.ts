import { expect, test } from 'vitest';
import { belowFold, everywhere, expectRule, inScroller, PROSE, TITLE } from './cases.ts';

const covered = (cover: string, control = '<button>Buy</button>') =>
  `<div style="position:relative">${control}${cover}</div>`;
const SHEET = '<div style="position:absolute;inset:0"></div>';
const STRETCH = '<style>.whole::after{content:"";position:absolute;inset:0}</style>';

test('finds controls that no click reaches', async () => {
  const messages = await expectRule('covered-control', {
    broken: {
      'last button under a fixed bar': `${belowFold('<button>Pay</button>')}<nav style="position:fixed;inset:auto 0 0;height:70px;background:#eee;text-align:right"><a href="/">Home</a></nav>`,
      ...everywhere(covered(SHEET)),
      'in a scroller on a long page': `${inScroller(covered(SHEET))}<div style="height:2000px"></div>`,
      'named sheet': covered(
        '<div class="shine" style="position:absolute;inset:0"></div>',
        '<button class="order">Order</button>',
      ),
      'tint on a hero': `<style>.hero::before{content:"";position:absolute;inset:0;background:#0001}</style><div class="hero" style="position:relative">${TITLE}<a href="/shop">Shop</a></div>`,
      'left over backdrop': `<a href="/shop">Shop</a><div class="modal-backdrop" style="position:fixed;inset:0;opacity:0;background:#000"></div>`,
      'closed modal that stays': `<a href="/shop">Shop</a><div class="modal" role="dialog" aria-modal="true" style="position:fixed;inset:0;opacity:0">Join our list</div>`,
      'backdrop under a fixed header': `<header style="position:fixed;top:0;z-index:9">Kiln</header><p style="margin-top:60px"><a href="/shop">Shop</a></p><div style="position:fixed;inset:0;background:#0001"></div>`,
      'wide toast container': `<a href="/shop">Shop</a><div class="toast-container" style="position:fixed;inset:0 0 auto;height:90px"></div>`,
      'button under a stretched link':
        STRETCH + covered('<a class="whole" href="/mug">Morning mug</a>'),
      'negative z index': `<div><a href="/shop" style="position:relative;z-index:-1">Shop</a></div>`,
      'checkbox under a sheet': covered(SHEET, '<input type="checkbox"> Gift wrap'),
      'menu under a sheet': covered(SHEET, '<select><option>Blue</option></select>'),
      'button in a slide': `<div class="carousel" style="overflow:hidden"><div class="carousel-item">${covered(SHEET)}</div></div>`,
    },
    quiet: {
      'no pointer events': covered(
        '<div style="position:absolute;inset:0;pointer-events:none"></div>',
      ),
      'half covered': covered('<div style="position:absolute;inset:0 auto 0 0;width:20px"></div>'),
      'custom checkbox': `<label style="position:relative"><input type="checkbox"><span style="position:absolute;left:0;width:22px;height:22px;background:#246"></span> Gift wrap</label>`,
      'bootstrap checkbox': `<div style="position:relative"><input id="c" type="checkbox" style="position:absolute;z-index:-1;opacity:0"><label for="c">Gift wrap</label></div>`,
      'scripted switch': covered(
        '<span style="position:absolute;left:0;width:40px;height:22px;background:#246"></span>',
        '<input type="checkbox">',
      ),
      'file button': covered('<input type="file" style="position:absolute;inset:0;opacity:0">'),
      'floating label': covered(
        '<label for="e" style="position:absolute;inset:0">Email</label>',
        '<input id="e">',
      ),
      'stretched link to the same page':
        STRETCH + covered('<a class="whole" href="/mug">Mug</a>', '<a href="/mug">Details</a> '),
      'sticky header': `<header style="position:sticky;top:0;height:80px;background:#eee">Shop</header>${belowFold('<button>Buy</button>')}<div style="height:900px"></div>`,
      'cookie bar': `${belowFold('<a href="/terms">Terms</a>')}<div style="position:fixed;inset:auto 0 0;height:90px;background:#eee">We count visits. <button>Accept</button></div>`,
      'plain modal': `<a href="/shop">Shop</a><div style="position:fixed;inset:0;background:#0008"><p style="margin:200px 40px;background:#fff">Join our list <button>Close</button></p></div>`,
      'modal on a blur': `<a href="/shop">Shop</a><div style="position:fixed;inset:0;backdrop-filter:blur(4px)"><p style="margin:200px 40px;background:#fff">Join our list <button>Close</button></p></div>`,
      'inert content': `${TITLE}<div inert>${covered(SHEET)}</div>`,
      'field that a widget replaced': `${TITLE}<input value="5" style="position:absolute;z-index:-9;width:0;height:0;padding:3px;border:0"><div style="height:40px">Price</div>`,
      'disabled button': covered(SHEET, '<button disabled>Buy</button>'),
      'closed accordion': `<div style="height:0;overflow:hidden"><a href="/shop">Shop</a></div><p>${PROSE}</p>`,
      'links past an ellipsis': `<p style="width:120px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">Made by hand in our <a href="/studio">studio</a></p>`,
      'fading slides': `<div style="position:relative;height:60px">${['/a', '/b'].map((href) => `<div style="position:absolute;inset:0;background:#eee"><a href="${href}">Shop</a></div>`).join('')}</div>`,
      'menu behind the page': `<nav style="position:fixed;inset:0 auto 0 0;width:200px"><a href="/shop">Shop</a></nav><main style="position:relative;margin:-16px;padding:16px;min-height:100vh;background:#fff">${PROSE}</main>`,
      'skip link behind the header': `<a href="#main" style="position:absolute;z-index:-1">Skip to content</a><header style="background:#eee">Kiln and Company</header>`,
    },
  });
  expect(messages['named sheet']).toBe(
    'The “Order” button cannot be clicked: div.shine lies over it',
  );
});

test('only warns of a bar whose button may close it', async () => {
  await expectRule('covered-control', {
    severity: 'warning',
    broken: {
      'notice in another language': `${belowFold('<a href="/terms">AGB</a>')}<div style="position:fixed;inset:auto 0 0;height:90px;background:#eee">Wir zählen Besuche. <button>Verstanden</button></div>`,
    },
  });
});
