// A poster's HTML, with the sizes that Lookgate chose, for a browser that is not Lookgate's.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { loadLooks } from '../../dist/poster/looks.js';
import { prepare } from '../../dist/poster/prepare.js';
import { loadSpec } from '../../dist/poster/spec.js';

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

export async function sceneOf(result, folder, server) {
  const looks = await loadLooks(folder);
  const spec = await loadSpec(result.path, folder, looks);
  const { order } = await prepare(server, { spec, looks, folder, projectRoot: folder }, new Map());
  const sizes = result.elements
    .filter(({ type, fontSize }) => fontSize || type === 'qr')
    .map(
      ({ index, fontSize, box }) =>
        `[data-element="${index}"] { --size: ${fontSize ?? box.width}px }`,
    );
  const css = `html { overflow: hidden; text-rendering: geometricPrecision } ${order.css} ${sizes.join(' ')}`;
  return { ...order, css, spec, result };
}

export function headOf({ fonts, css }) {
  const faces = fonts.map(
    ({ family, weight, unicodeRange, url }) =>
      `@font-face { font-family: '${family}'; font-weight: ${weight}; unicode-range: ${unicodeRange}; src: url(${url}) }`,
  );
  return `<!doctype html><meta charset="utf-8"><style>${faces.join('\n')} ${css}</style>`;
}
