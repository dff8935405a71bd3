// Each case is one page of a site, whose look the change alters in a way that is easy to overlook.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { blockers, config, pagesOf } from '../apps/support.ts';
import { checkChange, page } from '../support/pages.ts';

const script = (code) => `<script>${code}</script>`;
const square = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" id="s" width="40" height="40"><path d="M0 0h40v40z" style="fill: ${fill}"/></svg>`;
const skippedIn = (report) =>
  Object.entries(pagesOf(report)).flatMap(([route, state]) =>
    /^checked/.test(state) ? [] : `${route} ${state.split(':', 2)}`,
  );

async function serveSheet(css) {
  const server = createServer((_, response) => {
    response.writeHead(200, { 'content-type': 'text/css' }).end(css);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/theme.css`;
}

test('styles that the browser does not spell out select their pages', async () => {
  const outside = await serveSheet('p { color: var(--brand) }');
  const site = (colour) => ({
    ...config(''),
    'outside.html': page(
      `<link rel="stylesheet" href="${outside}"><p>A</p>`,
      `:root { --brand: ${colour} }`,
    ),
    'escaped.html': page(
      '<p>A</p>',
      `:root { --ink-1\\.5: ${colour} } p { color: var(--ink-1\\.5) }`,
    ),
    'sprite.html': page('<svg><use href="icons.svg#s"/></svg>', `svg { --icon: ${colour} }`),
    'icons.svg': square('var(--icon)'),
    'shorthand.html': page('<link rel="stylesheet" href="site.css"><p class="a">A</p>'),
    'same.html': page('<link rel="stylesheet" href="site.css"><p class="b">A</p>'),
    'site.css': `:root { --w: 2px }
      .a { border: var(--w) solid ${colour}; border-top: 0 }
      .b { border: var(--w) solid; border-top: 0 }`,
    'sibling.html': page(
      `<form>${colour === 'navy' ? '' : '<input type="hidden">'}<p>A</p></form><div><p>B</p></div>`,
      'p:first-child { color: navy }',
    ),
    'alternate.html': page(
      `<link rel="${colour === 'navy' ? '' : 'alternate '}stylesheet" title="Red" href="red.css"><p>A</p>`,
    ),
    'red.css': 'p { color: red }',
    'keyframes.html': page(
      '<p>A</p>',
      `p { animation: tint 1s forwards }
      @media (width > ${colour === 'navy' ? 500 : 900}px) { @keyframes tint { to { color: red } } }`,
    ),
    'nested.html': page('<p>A</p>', `.absent { body:not(&) p { color: ${colour} } }`),
    'declared.html': page(
      `<p>A</p><div><template shadowrootmode="closed">${colour}</template></div>`,
    ),
  });
  expect(skippedIn(await checkChange(site('navy'), site('green'), false))).toEqual([
    '/same.html skipped, unchanged',
  ]);
}, 240_000);

test('what scripts do beyond the markup selects their pages', async () => {
  // As in a bundle, whose top level holds the data of all pages.
  const site = (isHead) => {
    const [colour, edge] = isHead ? ['green', 1000] : ['navy', 900];
    const uses = (code, body = '<p>A</p>') =>
      page(
        `<h1>Title</h1>${body}<script src="data.js"></script>${script(`const p = document.querySelector('p'); ${code}`)}`,
      );
    const files = {
      'data.js': `var colour = '${colour}', isHead = ${isHead};`,
      'same.html': uses('p.append(p.offsetWidth)', '<p>A</p><img src="a.svg" alt="">'),
      'a.svg': square('red'),
      'closed.html': uses("p.attachShadow({ mode: 'closed' }).append(colour)"),
      'popover.html': uses('if (isHead) p.showPopover()', '<p popover>A</p>'),
      'animated.html': uses("p.animate({ color: colour }, { fill: 'forwards' })"),
      'inserted.html': uses(
        "onresize = () => innerWidth > 700 && document.styleSheets[0].insertRule('p { color: ' + colour + ' }')",
      ),
      'seen.html': uses(
        'new IntersectionObserver(([entry]) => entry.isIntersecting && p.append(colour)).observe(p)',
        '<style>@media (width < 700px) { p { display: none } }</style><p>A</p>',
      ),
      'worker.html': uses("new Worker('worker.js').onmessage = ({ data }) => p.append(data)"),
      'worker.js': "importScripts('data.js'); setTimeout(() => postMessage(colour), 200)",
      'highlight.html': uses(
        "const range = new Range(); range.selectNode(p); if (isHead) CSS.highlights.set('hit', new Highlight(range))",
      ),
      'styled.html': uses('if (parseInt(getComputedStyle(p).width) > 600) p.append(colour)'),
      'visual.html': uses('if (visualViewport.width > 600) p.append(colour)'),
      'inline.html': uses(`if (p.offsetWidth > 600) p.append('${colour}')`),
      'small.html': page('<p>A</p><script src="small.js"></script>'),
      'small.js': `if (document.body.offsetWidth > 600) document.body.append('${colour}')`,
      'edge.html': page('<p>A</p><script src="edge.js"></script>'),
      'edge.js': `var EDGE = ${edge}; onresize = () => { document.body.hidden = innerWidth >= EDGE }`,
      'removed.html': page(`<p>A</p><script src="${isHead ? 'data' : 'wide'}.js"></script>`),
      'wide.js': 'onresize = () => { document.body.hidden = innerWidth > 700 }',
    };
    const pages = Object.keys(files).filter((name) => name.endsWith('.html'));
    return {
      'made.json': JSON.stringify(files),
      'build.cjs': `const fs = require('node:fs'); fs.mkdirSync('out');
        for (const [name, text] of Object.entries(require('./made.json'))) fs.writeFileSync('out/' + name, text);`,
      ...config(`app: { build: node build.cjs, dir: out }\npages: [${pages}]`),
    };
  };
  expect(skippedIn(await checkChange(site(false), site(true), false))).toEqual([
    '/same.html skipped, unchanged',
  ]);
}, 240_000);

test('what a script makes of one measurement on a wide screen blocks', async () => {
  const site = (width) => ({
    ...config(''),
    'index.html': page('<p>A</p><script src="fit.js"></script>'),
    'fit.js': `const p = document.querySelector('p');
      function widen() { p.style.cssText = 'width: ${width}px; background: #ddd'; }
      if (p.offsetWidth > 900) widen();`,
  });
  expect(blockers(await checkChange(site(800), site(3000), false))).toEqual([
    'page-overflow /index.html',
  ]);
}, 240_000);

test('what differs between builds and cannot show selects no page', async () => {
  const site = (isHead) => {
    const [one, two] = isHead ? ['knczncql', '2qrli6ye'] : ['w6dpkaea', 'hzjgei3h'];
    const scoped = (styled) =>
      page(
        `<p class="astro-${one}">A</p><p class="astro-${two}">B</p>`,
        `p:where(.astro-${styled}) { color: navy }`,
      );
    const masked = (reference) =>
      page(`<p>A</p><svg><mask id="moon-${one}"><circle r="9" fill="white"/></mask>
        <rect width="20" height="20" mask="${reference}"/></svg>`);
    const time = `<p>Built <time datetime="12:00:0${Number(isHead)}">today</time></p>`;
    return {
      ...config(''),
      'scope.html': scoped(one),
      'other-scope.html': scoped(isHead ? two : one),
      'mask.html': masked(`url(#moon-${one})`),
      'lost-mask.html': masked("url('#moon-w6dpkaea')"),
      'word.html': page(`<p>Use astro-${one} here</p>`),
      'time.html': page(time),
      'shown-time.html': page(time, 'time::after { content: attr(datetime) }'),
      'mention.html': page('<p>Edit Card.svelte</p>'),
      'Card.svelte': one,
    };
  };
  expect(skippedIn(await checkChange(site(false), site(true), false)).sort()).toEqual([
    '/mask.html skipped, unchanged',
    '/mention.html skipped, unchanged',
    '/scope.html skipped, unchanged',
    '/time.html skipped, unchanged',
  ]);
}, 240_000);

test('a picture that a server draws anew under its old name selects its page', async () => {
  const app = (colour) => ({
    'answers.json': JSON.stringify({
      '/drawn': page('<img src="/chart" alt="">'),
      '/same': page('<img src="/logo" alt="">'),
      '/chart': square(colour),
      '/logo': square('red'),
    }),
    'server.cjs': `require('node:http').createServer(({ url }, response) => {
      const body = require('./answers.json')[url] ?? '';
      const type = body.startsWith('<svg') ? 'image/svg+xml' : 'text/html';
      response.writeHead(body || url === '/' ? 200 : 404, { 'content-type': type }).end(body);
    }).listen(process.env.PORT, '127.0.0.1');`,
    ...config(`app: { start: node server.cjs }\npages: [/drawn, /same]`),
  });
  expect(skippedIn(await checkChange(app('navy'), app('green'), false))).toEqual([
    '/same skipped, unchanged',
  ]);
}, 240_000);
