import { expect, test } from 'vitest';
import { everywhere, expectRule, inShadow, PROSE, picture, TITLE } from './cases.ts';

const CUT = `<div style="height:34px;overflow:hidden">${PROSE}</div>`;
const slides = (style: string) =>
  ['First', 'Second', 'Third', 'Fourth']
    .map((name) => `<div style="flex:none;${style}">${name} mug in a deep blue glaze</div>`)
    .join('');

test('finds content that an ancestor cuts off', async () => {
  const messages = await expectRule('clipped', {
    broken: {
      'whole lines with no ellipsis': `<p style="line-height:24px;max-height:48px;overflow:hidden">${PROSE}</p>`,
      'line on its own layer': `<div style="overflow:hidden;width:200px"><div style="width:max-content;transform:translateZ(0)">${PROSE}</div></div>`,
      'bootstrap padding': `<div class="ps-3">${CUT}</div>`,
      ...everywhere(CUT),
      'fixed height': `<div class="summary" style="height:34px;overflow:hidden">${PROSE}</div>`,
      'slotted into a short box': inShadow(
        '<div style="height:34px;overflow:hidden"><slot></slot></div>',
        PROSE,
      ),
      'button label':
        '<button style="width:70px;overflow:hidden;white-space:nowrap">Add to basket</button>',
      'ellipsis on a flex box':
        '<div style="display:flex;width:90px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">Stoneware morning mug</div>',
      'button lost below a card': `<div style="height:80px;overflow:hidden"><p style="height:80px;margin:0">Morning mug</p><button>Buy</button></div>`,
      'card that transitions all': `<div style="height:34px;overflow:hidden;transition:all .3s">${PROSE}</div>`,
      'card above a link to more': `<div style="height:34px;overflow:hidden">${PROSE}</div><a href="#">Learn more</a>`,
      'card that slides in': `<div class="card slide-up" style="height:34px;overflow:hidden">${PROSE}</div>`,
      'caption in a slide': `<div class="carousel"><div class="carousel-item" style="height:34px;overflow:hidden">${PROSE}</div></div>`,
      'table in a rounded card': `<div style="overflow:hidden;border-radius:8px"><table style="white-space:nowrap"><tr><td>Morning mug in blue</td><td>Stoneware, glazed twice</td><td>In stock today</td></tr></table></div>`,
      'open menu in a card': `<div style="position:relative;height:60px;overflow:hidden">Orders<ul class="dropdown-menu" style="position:absolute;top:24px;margin:0;background:#fff"><li>Edit</li><li>Copy</li><li>Delete</li></ul></div>`,
      'tall fixed dialog': `${TITLE}<div style="position:fixed;top:100px;left:20px;width:300px;background:#eee"><p style="height:700px">Terms</p><button>Accept</button></div>`,
      'tall centred dialog': `${TITLE}<div style="position:fixed;top:50%;left:50%;transform:translate(-50%,-50%);width:300px;background:#eee" role="dialog"><p style="height:700px">Terms</p><button>Accept</button></div>`,
      'page that cannot scroll': `<style>html{overflow:hidden}</style>${`<p>${PROSE}</p>`.repeat(12)}`,
      'lifted card': `<div style="height:34px;overflow:hidden"><div style="transform:translateY(-2px)">${PROSE}</div></div>`,
    },
  });
  expect(messages['fixed height']).toMatch(/is cut off by a box that is 34 px high/);
});

test('lets designs cut content on purpose', async () => {
  await expectRule('clipped', {
    files: { 'photo.png': await picture(600, 400) },
    quiet: {
      ellipsis: `<p style="overflow:hidden;white-space:nowrap;text-overflow:ellipsis"><a href="/">${PROSE}</a></p>`,
      'line clamp': `<p style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${PROSE}</p>`,
      'fading line': `<p style="overflow:hidden;white-space:nowrap;mask-image:linear-gradient(90deg,#000 80%,transparent)">${PROSE}</p>`,
      'teaser under a fade': `<style>.t::after{content:"";position:absolute;inset:auto 0 0;height:20px;background:linear-gradient(transparent,#fff)}</style><div class="t" style="position:relative;max-height:56px;overflow:hidden">${PROSE} ${PROSE}</div>`,
      'teaser with a button': `${CUT}<button>Show more</button>`,
      'scroll wrapper': `<div style="overflow-x:auto"><table style="width:900px"><tr><td>Mug</td><td>Blue</td><td>In stock</td></tr></table></div>`,
      'scroller in a rounded card': `<div style="overflow:hidden;border-radius:8px"><div style="max-height:40px;overflow-y:auto">${PROSE}</div></div>`,
      'named carousel': `<div class="swiper" style="overflow:hidden"><div style="display:flex">${slides('width:140px')}</div></div>`,
      'plain carousel': `<div style="overflow:hidden"><div style="display:flex;transform:translateX(-100%)">${slides('width:100%')}</div></div>`,
      'peeking carousel with arrows': `<section><div style="overflow:hidden"><div style="display:flex;gap:8px">${slides('width:140px')}</div></div><button aria-label="Next">→</button></section>`,
      'peeking carousel with dots': `<div style="overflow:hidden"><div style="display:flex;gap:8px;transform:translateX(0)">${slides('width:200px')}</div></div>`,
      'rotating words': `<p>We make <span style="display:inline-block;height:22px;overflow:hidden;vertical-align:bottom"><span style="display:block">mugs</span><span style="display:block">bowls</span><span style="display:block">vases</span></span></p>`,
      'plain marquee': `<style>@keyframes run{to{transform:translateX(-50%)}}</style><div style="overflow:hidden"><div style="width:max-content;animation:run 9s linear infinite">${PROSE}</div></div>`,
      'marquee element': `<marquee>${PROSE}</marquee>${TITLE}`,
      'closed accordion': `<button>Delivery</button><div style="max-height:0;overflow:hidden"><p>${PROSE}</p></div>`,
      'padded closed accordion': `<button>Delivery</button><div style="max-height:0;padding:8px;overflow:hidden"><p>${PROSE}</p></div>`,
      'grid accordion': `<button>Delivery</button><div style="display:grid;grid-template-rows:0fr"><div style="overflow:hidden">${PROSE}</div></div>`,
      'accordion cut to its header': `<div style="height:48px;overflow:hidden"><button style="display:block;width:100%;height:48px">Delivery</button><p>${PROSE}</p></div>`,
      'closed details': `<details><summary>Delivery</summary>${CUT}</details>`,
      'drawer by transform': `${TITLE}<nav style="position:fixed;inset:0 auto 0 0;width:250px;transform:translateX(-100%)"><a href="/">Shop</a></nav>`,
      'drawer by offset': `${TITLE}<nav style="position:fixed;top:0;right:-250px;width:250px"><a href="/">Shop</a></nav>`,
      'drawer of no width': `${TITLE}<nav style="position:fixed;inset:0 auto 0 0;width:0;overflow-x:hidden"><a href="/">Shop</a></nav>`,
      'rail of icons': `<nav style="width:48px;overflow:hidden;white-space:nowrap"><a href="/" style="display:flex"><svg width="48" height="48" style="flex:none"><circle cx="24" cy="24" r="12"/></svg><span>Orders</span></a></nav>`,
      'screen reader text': `${TITLE}<span style="position:absolute;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap">${PROSE}</span>`,
      'skip link': `<a href="#main" style="position:absolute;top:-40px;left:0">Skip to content</a>${TITLE}`,
      'text replaced by a logo': `<a href="/" style="display:block;width:90px;height:40px;background:url(photo.png);text-indent:100%;white-space:nowrap;overflow:hidden">Kiln and Co</a>`,
      'transparent text': `${TITLE}<div style="height:34px;overflow:hidden;opacity:0">${PROSE}</div>`,
      'hover caption': `<figure style="position:relative;margin:0;overflow:hidden"><p>Morning mug</p><figcaption style="position:absolute;top:100%">Blue glaze</figcaption></figure>`,
      'cropped photo': `<div style="width:200px;height:80px;overflow:hidden"><img src="photo.png" alt="Mug"></div>`,
      'corner ribbon': `<div style="position:relative;height:120px;overflow:hidden">Mug<b style="position:absolute;top:14px;right:-30px;width:120px;transform:rotate(45deg)">Half price today</b></div>`,
      'tight heading': '<h1 style="line-height:1;overflow:hidden">Glazing pottery</h1>',
      'long value in a field': `<input value="${PROSE}"><textarea rows="1">${PROSE}</textarea>`,
    },
  });
});

test('only warns where a link may lead to the rest', async () => {
  await expectRule('clipped', {
    severity: 'warning',
    broken: {
      'teaser with a link': `${CUT}<a href="/post">Read more</a>`,
    },
  });
});
