import { expect, test } from 'vitest';
import { everywhere, expectRule, inShadow, PROSE, picture, TITLE } from './cases.ts';

const files = async () => ({
  'dark.png': await picture(340, 100, '#123'),
  'pale.png': await picture(340, 100, '#aaa'),
});
const tinted = (tint: string) =>
  `<style>div::before{content:"";position:absolute;inset:0;background:${tint}}</style><div style="position:relative;background:url(pale.png)"><p style="position:relative;color:#fff">Morning mug</p></div>`;
const onImage = (name: string) =>
  `<div style="position:relative"><img src="${name}.png" alt=""><b style="position:absolute;top:20px;left:20px;color:#fff">Morning mug</b></div>`;

test('warns of text under WCAG AA against what is painted behind it', async () => {
  const messages = await expectRule('low-contrast', {
    severity: 'warning',
    files: await files(),
    broken: {
      ...everywhere('<p style="color:#fff;background:linear-gradient(#aaa,#999)">Morning mug</p>'),
      grey: '<small style="color:#888">Free delivery</small>',
      'slotted onto a dark box': inShadow(
        '<div style="background:#555"><slot></slot></div>',
        'Mug',
      ),
      opacity: '<div style="opacity:.4"><p>Morning mug</p></div>',
      'translucent colour': '<p style="color:rgb(0 0 0 / 35%)">Morning mug</p>',
      oklch: '<p style="color:oklch(70.7% 0.022 261.325)">Morning mug</p>',
      'pale end of a gradient': `<p style="color:#fff;background:linear-gradient(90deg,#000,#bbb 60%)">${PROSE}</p>`,
      'pale image': onImage('pale'),
      'thin tint': tinted('#0001'),
      filter: '<p style="filter:opacity(.4)">Morning mug</p>',
    },
    quiet: {
      'day of the next month': `${TITLE}<span class="cal-other-month" style="opacity:.15">31</span>`,
      'just enough': '<p style="color:#767676;font-size:11px">Morning mug</p>',
      'large text': '<h1 style="color:#909090">Morning mug</h1>',
      'dark image': onImage('dark'),
      'thick tint': tinted('#000b'),
      'dark gradient':
        '<p style="color:#fff;background:linear-gradient(#123,#345)">Morning mug</p>',
      'sibling behind': `<div style="position:relative"><div style="position:absolute;inset:0;background:#123"></div><p style="position:relative;color:#fff">Mug</p></div>`,
      'pill by pseudo element': `<style>a::before{content:"";position:absolute;inset:-4px;z-index:-1;background:#123}</style><a href="/" style="position:relative;color:#fff">Shop</a>`,
      'hero by pseudo element in flow': `<style>div::before{content:"";grid-area:1/1;background:#123}</style><div style="display:grid"><p style="grid-area:1/1;color:#fff">Mug</p></div>`,
      'band by a sibling’s pseudo element': `<style>i::before{content:"";position:absolute;inset:0 0 auto;height:200px;z-index:-1;background:#123}</style><i></i><p style="margin-top:80px;color:#fff">Mug</p>`,
      'fill by inset shadow':
        '<div style="box-shadow:inset 0 0 0 999px #123"><p style="color:#fff">Mug</p></div>',
      'ribbon by border': `<div style="position:relative;border-top:40px solid #123"><b style="position:absolute;top:-32px;color:#fff">Sale</b></div>`,
      'gradient text': `<h1 style="background:linear-gradient(#00f,#a00);background-clip:text;color:transparent">Glazing <b>pots</b></h1>`,
      'clear header over a hero': `<header style="position:fixed;top:20px;color:#fff">Shop</header><div style="height:300px;background:url(dark.png)"></div>`,
      'dark scheme': `<style>:root{color-scheme:dark}</style>${TITLE}`,
      disabled:
        '<button disabled>Buy</button><label style="color:#bbb">Size <input disabled></label>',
      separator: '<p>Shop <span style="color:#ddd">/</span> Mugs</p>',
      skeleton: `${TITLE}<p style="color:transparent;background:#eee">Loading</p>`,
      'screen reader text': `${TITLE}<p style="position:absolute;clip-path:inset(50%);color:#fff">Mug</p>`,
      'icon font ligature': `${TITLE}<i aria-hidden="true" style="color:#ddd">star</i>`,
    },
  });
  expect(messages.grey).toBe(
    'The “Free delivery” text has a contrast of 3.54:1 (#888888 on #ffffff); it needs 4.5:1',
  );
});

test('blocks text that cannot be read at all', async () => {
  await expectRule('low-contrast', {
    broken: {
      'white on white': `${TITLE}<p style="color:#fff">Morning mug</p>`,
      'submit button': `${TITLE}<input type="submit" value="Buy" style="color:#fff;background:none">`,
      'lost background': `${TITLE}<a href="/" style="color:#fff;background:var(--gone)">Buy</a>`,
      'dark on a dark gradient':
        '<h2 style="background:linear-gradient(#111,#222)">Morning mug</h2>',
    },
  });
});

test('only warns of faint text that may be an ornament', async () => {
  await expectRule('low-contrast', {
    severity: 'warning',
    broken: {
      'step number': `<div style="position:relative;height:120px"><span style="position:absolute;right:0;font-size:96px;color:#f3f3f3">01</span>Choose a mug</div>`,
    },
  });
});
