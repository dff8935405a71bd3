// A poster's HTML, with the sizes that Lookgate chose, for a browser that is not Lookgate's.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { Easel } from '../../dist/poster/easel.js';
import { loadLooks } from '../../dist/poster/looks.js';
import { prepare } from '../../dist/poster/prepare.js';
import { loadSpec } from '../../dist/poster/spec.js';
import { launchPlainBrowser } from '../lib/plain-browser.js';

/** Serves the files that it is offered, on loopback. */
export async function openFileServer() {
  const files = [];
  const server = createServer((request, response) => {
    const file = files[Number(request.url.slice(1))];
    response.writeHead(file ? 200 : 404, {
      'access-control-allow-origin': '*',
      'cache-control': 'max-age=86400',
    });
    if (file) createReadStream(file).pipe(response);
    else response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    offer(file) {
      if (!files.includes(file)) files.push(file);
      return `http://127.0.0.1:${server.address().port}/${files.indexOf(file)}`;
    },
  };
}

async function sceneOf(result, folder, server, page) {
  const looks = await loadLooks(folder);
  const spec = await loadSpec(result.path, folder, looks);
  const { order } = await prepare(server, { spec, looks, folder, projectRoot: folder }, new Map());
  await (await Easel.on(page)).draw(order);
  const css = await page.locator('head style').textContent();
  return { ...order, css, body: await page.innerHTML('body'), spec, result };
}

/** Fits each poster again, since a Report does not hold the HTML. */
export async function scenesOf(results, folder) {
  const server = await openFileServer();
  const browser = await launchPlainBrowser();
  try {
    const page = await browser.newPage();
    const scenes = [];
    for (const result of results) scenes.push(await sceneOf(result, folder, server, page));
    return scenes;
  } finally {
    await browser.close();
  }
}

export function headOf({ fonts, css }) {
  const faces = fonts.map(
    ({ family, weight, unicodeRange, url }) =>
      `@font-face { font-family: '${family}'; font-weight: ${weight}; unicode-range: ${unicodeRange}; src: url(${url}) }`,
  );
  return `<!doctype html><meta charset="utf-8"><style>${faces.join('\n')} ${css}</style>`;
}
