import { expect, test } from 'vitest';
import { everywhere, expectRule, inShadow, PROSE, picture } from './cases.ts';

const CARD = 'border:1px solid #888;padding:8px';
const SPILL = `<div style="${CARD};width:80px;white-space:nowrap">Stoneware morning mug</div>`;

test('finds content that spills out of a box that can be seen', async () => {
  const messages = await expectRule('text-overflow', {
    files: { 'photo.png': await picture(200, 100) },
    broken: {
      'float that is not cleared': `<div style="border-bottom:1px solid #888"><img src="photo.png" alt="Mug" style="float:right">Mug</div>`,
      ...everywhere(SPILL),
      button: '<button style="width:60px;white-space:nowrap">Add to basket</button>',
      'slotted text': inShadow(`<div style="${CARD};height:20px"><slot></slot></div>`, PROSE),
      'fixed height': `<div style="background:#def;height:40px"><p>${PROSE}</p></div>`,
      'card with a shadow': `<div style="box-shadow:0 1px 4px #888;width:120px"><p>hello@stonewarestudio.example</p></div>`,
      'wide image': `<div style="${CARD};width:120px"><img src="photo.png" alt="Mug"></div>`,
      'wide field': `<form style="${CARD};width:120px"><input style="width:200px"></form>`,
      'count in a badge': `<p>Inbox</p><span style="display:inline-block;width:18px;border-radius:9px;background:#fcc">12840</span>`,
      'lifted label': `<div style="${CARD};width:80px;white-space:nowrap"><div style="transform:translateY(-1px)">Stoneware morning mug</div></div>`,
    },
    quiet: {
      'white border on white':
        '<div style="width:80px;white-space:nowrap;border:1px solid #fff">Free delivery today</div>',
      'no visible box': '<div style="width:80px;white-space:nowrap">Stoneware morning mug</div>',
      'white on white': `<div style="width:80px;white-space:nowrap;background:#fff">Stoneware morning mug</div>`,
      'tailwind ring at rest': `<div style="width:80px;white-space:nowrap;box-shadow:0 0 #0000,0 0 #0000">Stoneware morning mug</div>`,
      'underline only': `<div style="width:80px;white-space:nowrap;border-bottom:1px solid">Stoneware morning mug</div>`,
      'underline by shadow': `<div style="width:80px;white-space:nowrap;box-shadow:inset 0 -2px 0 #06c">Stoneware morning mug</div>`,
      'transparent border': `<div style="width:80px;white-space:nowrap;border:1px solid transparent;border-bottom-color:#06c">Stoneware morning mug</div>`,
      'into the padding': `<div style="${CARD};width:60px;padding-right:60px;white-space:nowrap">Morning mug</div>`,
      'badge on a corner': `<div style="${CARD};position:relative;width:120px">Mug<b style="position:absolute;top:-12px;right:-20px">New</b></div>`,
      'avatar pulled up': `<div style="${CARD};margin-top:60px"><img src="photo.png" alt="Ann" style="margin-top:-50px"></div>`,
      legend: '<fieldset><legend>Delivery</legend><input></fieldset>',
      'table caption': `<table style="${CARD}"><caption>Prices</caption><tr><td>Morning mug</td></tr></table>`,
      'row span': `<table style="border-collapse:collapse"><tr style="background:#def"><td rowspan="3">Mugs</td><td>Blue</td></tr><tr><td>Red</td></tr><tr><td>Green</td></tr></table>`,
      'tight line height': '<h1 style="background:#def;line-height:.9">Glazing pottery</h1>',
      'hanging indent':
        '<p style="border-left:2px solid;padding-left:30px;text-indent:-20px">Mug</p>',
      'label of a short bar': `<div role="progressbar" style="background:#eee"><div style="width:4%;background:#9cf;white-space:nowrap">4% done</div></div>`,
      'gradient text': `<h1 style="width:60px;white-space:nowrap"><span style="background:linear-gradient(#00f,#a00);background-clip:text;color:transparent">Glazing</span></h1>`,
      'scrolling box': `<div style="${CARD};height:30px;overflow:auto">${PROSE}</div>`,
      'transparent text': `<p>Mug</p><div style="${CARD};width:40px;white-space:nowrap;color:transparent">Loading the basket</div>`,
    },
  });
  expect(messages.button).toMatch(
    /^The “Add to basket” button spills \d+ px out of the right of its own box/,
  );
});
