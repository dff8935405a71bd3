import { expect, test } from 'vitest';
import { expectRule, inFrame, inShadow, PROSE, picture, TITLE } from './cases.ts';

const SPINNER =
  '<div style="width:40px;height:40px;border:4px solid #246;border-radius:50%"></div>';

test('finds pages with nothing to see', async () => {
  const messages = await expectRule('blank-page', {
    files: { 'photo.png': await picture(200, 100) },
    broken: {
      empty: '',
      'empty root': '<div id="root"></div><noscript>Turn on JavaScript</noscript>',
      'coloured root': '<div id="app"><div style="min-height:90vh;background:#eee"></div></div>',
      'hidden body': `<style>body{display:none}</style>${TITLE}`,
      'never faded in': `<style>body{opacity:0}</style>${TITLE}`,
      'empty main': '<header>Kiln and Co</header><main></main><footer>Contact</footer>',
      'shell around an empty root': '<header>Kiln and Co</header><div id="__next"></div>',
      'spinner alone': `<div id="root">${SPINNER}</div>`,
      preloader: [
        `${TITLE}<div style="position:fixed;inset:0;background:#fff">${SPINNER}</div>`,
        'overlap',
      ],
    },
    quiet: {
      'one word': 'Hello',
      'one picture': '<img src="photo.png" alt="">',
      canvas: '<canvas></canvas>',
      'drawn in css':
        '<div style="width:90px;height:90px;border-radius:50%;background:#c33"></div>',
      'shadow root': inShadow('<p>Mug</p>').replace(TITLE, ''),
      frame: inFrame('<p>Mug</p>').replace(TITLE, ''),
      'rendered late': `<div id="root"></div><script>setTimeout(() => root.append('Mug'), 600)</script>`,
      'empty widget root': `<p>${PROSE} ${PROSE}</p><div id="app"></div>`,
      'content beside an empty main': `<main></main><article>${`<p>${PROSE}</p>`.repeat(8)}</article>`,
      'fixed backdrop': `<div style="position:fixed;inset:0;z-index:-1;background:#eee"></div>${TITLE}`,
    },
  });
  expect(messages['empty main']).toBe("The page's content is missing: main shows nothing");
});

test('only warns of a page that is still loading', async () => {
  await expectRule('blank-page', {
    severity: 'warning',
    broken: {
      'loading for ever': '<div id="root"><p>Loading…</p></div>',
    },
  });
});
