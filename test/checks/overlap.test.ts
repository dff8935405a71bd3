import { expect, test } from 'vitest';
import { belowFold, everywhere, expectRule, PROSE, picture, TITLE } from './cases.ts';

const COLUMNS =
  '<div style="display:flex"><b style="width:60px;white-space:nowrap">Stoneware mug</b><span>In stock today</span></div>';
const BAR = 'left:0;right:0;height:70px;background:#eee';
const DIALOG = 'position:fixed;top:20px;left:30px;width:280px;padding:16px;background:#fff';

test('finds content drawn over content', async () => {
  const messages = await expectRule('overlap', {
    files: { 'photo.png': await picture(200, 100) },
    broken: {
      ...everywhere(COLUMNS),
      'negative margin':
        '<h2>Morning mug</h2><p class="price" style="margin-top:-46px">From $24</p>',
      'fixed height': `<div style="height:24px">${PROSE}</div><div>Free delivery over fifty dollars</div>`,
      'line height': `<h1 style="line-height:12px">Hand thrown stoneware for every morning</h1>`,
      'absolute price': `<div style="position:relative">${PROSE}<b style="position:absolute;top:0;right:30px">$24.00 each</b></div>`,
      'short price on a title': `<h2 style="position:relative">Morning mug<b style="position:absolute;top:6px;left:60px;font-size:16px">$24</b></h2>`,
      'image over text': `<div style="position:relative">${PROSE}<img src="photo.png" alt="Mug" style="position:absolute;top:0;right:0"></div>`,
      'margin note on the next picture': [
        `<p style="width:100px">Mug<span style="position:relative;float:right;width:150px;margin-right:-170px;color:#000">${PROSE}</span></p><div><img src="photo.png" alt="Mug" style="width:280px"></div>`,
        'low-contrast',
      ],
      'fixed header over the title': `<header style="position:fixed;top:0;${BAR}"></header>${TITLE}<p>${PROSE}</p>`,
      'fixed sidebar over the text': `<nav style="position:fixed;top:60px;bottom:0;left:0;width:120px;background:#eee"><p style="margin-top:300px">Shop</p></nav><p style="margin-top:80px">${PROSE}</p>`,
      'menu over the logo': `<header style="position:relative"><b>Kiln and Company</b><ul class="nav-menu" style="position:absolute;top:0;left:60px;margin:0;padding:0;display:flex;gap:12px;list-style:none"><li>Shop</li><li>Story</li></ul></header>`,
      'inside a dialog': `${TITLE}<div role="dialog" style="${DIALOG}">${COLUMNS}</div>`,
      'one grid cell': `<div style="display:grid"><p style="grid-area:1/1">Morning mug</p><p style="grid-area:1/1">Evening bowl</p></div>`,
      'cards that outgrow their columns': `<div style="display:grid;grid-template-columns:100px 100px">${'<div><div style="width:140px;border:1px solid;background:#eee">Mug</div></div>'.repeat(2)}</div>`,
    },
  });
  expect(messages['negative margin']).toMatch(
    /^The “From \$24” paragraph is drawn over the “Morning mug” heading/,
  );
});

test('lets designs lay one thing on another', async () => {
  await expectRule('overlap', {
    files: { 'photo.png': await picture(200, 100) },
    quiet: {
      'badge on an icon': `<span style="position:relative;font-size:24px">Bag<b style="position:absolute;top:0;right:-4px;padding:0 4px;font-size:12px;background:#b00;color:#fff">99+</b></span>`,
      'code that wraps': `<p style="width:260px;line-height:20px">Take the fix that we have proved, by typing <code style="padding:6px;background:#eee;font:14px monospace">git merge lookgate fix 9c1e2aa 6</code> at the top of the repository, and then push it to your branch.</p>`,
      'text on an image': `<div style="position:relative"><img src="photo.png" alt=""><b style="position:absolute;top:20px;left:20px;color:#fff">Morning mug</b></div>`,
      'heading pulled onto a picture': `<div><h2 style="position:relative;margin:0 0 -20px;background:#fff">Morning mug</h2></div><div><img src="photo.png" alt="Mug"></div>`,
      'caption in a box of no height': `<div style="position:relative;height:0;color:#fff">Morning mug</div><img src="photo.png" alt="Mug">`,
      'sticky header': `<header style="position:sticky;top:0;${BAR}">Shop</header>${belowFold(PROSE)}`,
      'fixed header with room': `<header style="position:fixed;top:0;${BAR}">Shop</header><p style="margin-top:90px">${PROSE}</p>`,
      'sticky column': `<div style="overflow:auto"><table style="width:900px"><tr><th style="position:sticky;right:0;background:#fff">Mug</th><td>${PROSE}</td><td style="position:sticky;right:0;background:#fff">Edit</td></tr></table></div>`,
      'plain cookie bar': `${`<p>${PROSE}</p>`.repeat(12)}<div style="position:fixed;bottom:0;${BAR}">We count visits. <button>OK</button></div>`,
      'chat button': `${`<p>${PROSE}</p>`.repeat(12)}<button style="position:fixed;bottom:16px;right:16px;width:56px;height:56px">Chat</button>`,
      'plain modal': `<p>${PROSE}</p><div style="position:fixed;inset:0;background:#0008"></div><div style="${DIALOG}">Join our list</div>`,
      'native dialog': `${`<p>${PROSE}</p>`.repeat(7)}<dialog>Join our list</dialog><script>document.querySelector('dialog').showModal()</script>`,
      'open dropdown': `<div style="position:relative">Sort<ul class="dropdown-menu" style="position:absolute;margin:0;background:#fff"><li>Newest</li><li>Cheapest</li></ul></div><p>${PROSE}</p>`,
      'plain dropdown': `<div style="position:relative"><button aria-expanded="true">Sort</button><div class="absolute z-10 shadow-lg" style="position:absolute;z-index:10;background:#fff;box-shadow:0 4px 8px #0004">Newest<br>Cheapest</div></div><p>${PROSE}</p>`,
      'hidden tooltip': `<p style="position:relative">${PROSE}<span style="position:absolute;top:0;left:0;opacity:0">Hand made</span></p>`,
      'floating label': `<div style="position:relative"><input id="e" placeholder=" " style="height:50px"><label for="e" style="position:absolute;top:16px;left:8px;pointer-events:none">Email</label></div>`,
      'fading slides': `<div style="position:relative;height:60px">${['First mug', 'Second mug'].map((text) => `<div style="position:absolute;inset:0;background:#eee">${text}</div>`).join('')}</div>`,
      'flip card': `<div style="position:relative;height:60px;transform-style:preserve-3d"><div style="position:absolute;inset:0;backface-visibility:hidden">Morning mug, on the front of the card</div><div style="position:absolute;inset:0;backface-visibility:hidden;transform:rotateY(180deg)">Details of the glaze, on the back of it</div></div>`,
      'deck of cards': `<div style="position:relative;height:120px">${[2, 1, 0].map((n) => `<div style="position:absolute;top:${n * 6}px;left:${n * 6}px;width:200px;height:90px;background:#eee;border:1px solid">Review number ${n}</div>`).join('')}</div>`,
      'avatar stack': `<div style="display:flex;padding-left:16px">${['AB', 'CD', 'EF'].map((text) => `<span style="width:32px;line-height:32px;margin-left:-12px;border-radius:50%;text-align:center;background:#cde">${text}</span>`).join('')}</div>`,
      'photo over initials': `<span style="position:relative;display:inline-block;width:80px;height:40px">AB<img src="photo.png" alt="" style="position:absolute;inset:0;width:80px"></span>`,
      watermark: `<div style="position:relative"><span style="position:absolute;font-size:90px;line-height:1;color:#888">01</span><p style="position:relative">${PROSE}</p></div>`,
      'card pulled over a hero': `<div style="height:120px;background:#cde">Shop</div><div style="margin:-40px 16px;background:#fff;border:1px solid">${PROSE}</div>`,
      'tight heading': '<h1 style="line-height:.85">Hand thrown stoneware for every morning</h1>',
      'drop cap': `<p><span style="float:left;font-size:60px;line-height:44px">E</span>${PROSE}</p>`,
      'outlined copy': `<h1 style="position:relative">Sale<span style="position:absolute;left:2px;top:2px;color:#b00">Sale</span></h1>`,
      'transparent text layer': `<div style="position:relative">${PROSE}<div style="position:absolute;inset:0;color:transparent">Select this text</div></div>`,
      'spinner over a label': `<button style="position:relative"><span style="visibility:hidden">Save the order</span><span style="position:absolute;inset:0">Saving</span></button>`,
      'ring around a number': `<div style="position:relative;width:80px;line-height:80px;text-align:center">72%<svg width="80" height="80" style="position:absolute;inset:0"><circle cx="40" cy="40" r="36" fill="none" stroke="#246"/></svg></div>`,
      'scribble under a word': `<h1>Made <span style="position:relative">by hand<svg width="120" height="14" style="position:absolute;left:0;top:20px"><path d="M0 8h120" stroke="#fc0" stroke-width="4"/></svg></span></h1>`,
    },
  });
});
