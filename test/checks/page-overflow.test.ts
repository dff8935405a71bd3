import { expect, test } from 'vitest';
import { page, scanFiles } from '../support/pages.ts';
import { belowFold, expectRule, inShadow, PROSE, picture, rtl, TITLE } from './cases.ts';

const WIDE = `<div style="width:600px;background:#eee">${PROSE}</div>`;
const HIDDEN = '<style>body{margin:0;overflow-x:hidden}</style>';
const cards = (width: number) =>
  ['Starter', 'Studio', 'Gallery']
    .map(
      (name) => `<div style="flex:0 0 ${width}px;background:#eee">${name} plan for potters</div>`,
    )
    .join('');

test('finds what runs past the side of the screen', async () => {
  const messages = await expectRule('page-overflow', {
    files: { 'photo.png': await picture(600, 400) },
    broken: {
      'fixed width': '<table class="plans" style="width:612px"><tr><td>Starter</td></tr></table>',
      'in a shadow root': inShadow(WIDE),
      'below the fold': belowFold(WIDE),
      'right to left': rtl(WIDE),
      'long address': `<p>https://example.com/${'stoneware'.repeat(8)}</p>`,
      'code block': `<pre>${PROSE}</pre>`,
      image: '<img src="photo.png" alt="Mug">',
      'padding on full width': `<div style="width:100%;padding:24px">${PROSE}</div>`,
      'row outside a container': `<style>body{margin:0}</style><div class="row" style="margin:0 -15px;padding:0 15px">${PROSE}</div>`,
      'drawer that makes it scroll': `${TITLE}<nav style="position:absolute;top:0;left:100%;width:250px">Shop</nav>`,
      'pseudo element': `<style>h1::after{content:"";display:block;width:600px;height:2px;background:#000}</style>${TITLE}`,
      'hidden by the body': HIDDEN + WIDE,
      'hidden by a wrapper': `<style>body{margin:0}</style><div style="overflow-x:hidden">${WIDE}</div>`,
      'hidden right to left': rtl(HIDDEN + WIDE),
      'cards hidden by a wrapper': `<style>body{margin:0}</style><main style="overflow-x:hidden">${TITLE}<div style="display:flex;gap:16px">${cards(300)}</div></main>`,
      'sections hidden by a wrapper': `<style>body{margin:0}</style><main style="overflow-x:hidden"><div style="display:flex">${cards(200)}</div><a href="/2">Next</a></main>`,
      'fixed bar': `<nav style="position:fixed;top:0;left:0;display:flex;gap:90px;white-space:nowrap"><a href="/">Shop all</a><a href="/">Our story</a><a href="/">Basket</a><a href="/">Sign in</a></nav>`,
      'past the start': `<p style="margin-left:-60px">${PROSE}</p>`,
    },
    quiet: {
      'scroll wrapper': `<div class="table-responsive" style="overflow-x:auto">${WIDE}</div>`,
      'scrolling code': `<pre style="overflow:auto">${PROSE}</pre>`,
      'row in a container': `<div style="margin:0 -15px;padding:0 15px">${PROSE}</div>`,
      'hidden blob': `${HIDDEN}${TITLE}<div style="position:absolute;top:200px;right:-80px;width:200px;height:200px;border-radius:50%;background:#cde"></div>`,
      'hidden drawer': `${HIDDEN}${TITLE}<nav style="position:absolute;top:0;left:100%;width:250px">Shop</nav>`,
      'sidebar pulled away': `${HIDDEN}<div style="display:flex"><nav style="flex:0 0 240px;margin-left:-240px">Shop</nav><main>${PROSE}</main></div>`,
      'page pushed by a drawer': `${HIDDEN}<div style="transform:translateX(200px)">${PROSE}</div>`,
      'far skip link': `<a href="#main" style="position:absolute;left:-9999px">Skip</a>${TITLE}`,
      'full bleed': `<div style="width:100vw;margin-left:calc(50% - 50vw);background:#eee">${PROSE}</div>`,
      'edge to edge carousel': `<style>body{margin:0}</style><div style="overflow:hidden"><div style="display:flex">${cards(375)}</div></div>`,
      'edge to edge marquee': `<style>body{margin:0}@keyframes run{to{translate:-50%}}</style><div style="overflow:hidden"><div style="display:flex;width:max-content;animation:run 9s infinite"><span>${PROSE}</span><span>${PROSE}</span></div></div>`,
      'cropped hero': `<style>body{margin:0}</style><div style="display:flex;justify-content:center;overflow:hidden"><img src="photo.png" alt=""></div>${TITLE}`,
      'right to left drawer': rtl(
        `${TITLE}<nav style="position:fixed;top:0;right:0;width:250px;translate:100%">Shop</nav>`,
      ),
    },
  });
  expect(messages['fixed width']).toMatch(/table is 612 px wide in a 375 px viewport/);
});

test('counts the scrollbar of a desktop', async () => {
  const bar = '<style>body{margin:0}</style><div style="width:100vw;background:#eee">Sale</div>';
  await expectRule('page-overflow', {
    widths: [1280, 1280],
    broken: { 'long page': bar + belowFold('') },
    quiet: { 'short page': bar },
  });
});

test('blames what stretches a column, and not what is carried along', async () => {
  const column = `<div style="display:grid"><nav>Shop</nav><section><p style="text-align:right"><button>Copy</button></p><pre>${PROSE}</pre></section></div>`;
  const { findings } = await scanFiles({ 'index.html': page(column) }, [375, 375]);
  expect(findings.map(({ rule, views }) => `${rule} ${views[0]?.selector}`)).toEqual([
    'page-overflow pre',
  ]);
});

test('finds a field that runs off the start, where a box around it draws its frame', async () => {
  const field = `<div style="position:relative;width:600px">
    <input value="Mug" style="width:100%;height:40px;border:0;padding:0;background:none">
    <div style="position:absolute;inset:0;border:1px solid;pointer-events:none"></div></div>`;
  const form = `<form style="display:flex;flex-direction:column;align-items:end">${field}</form>`;
  await expectRule('page-overflow', { broken: { field: TITLE + form }, quiet: {} });
});
