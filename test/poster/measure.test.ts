import { symlinkSync, writeFileSync } from 'node:fs';
import { type OutgoingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { measure, openMeasurer } from '../../src/poster/measure/measurer.ts';
import { serveMeasurer } from '../../src/poster/measure/server.ts';
import { lookgate, MAIN } from '../cli/lookgate.ts';
import { createRepo } from '../support/repo.ts';
import { startServer } from '../support/server.ts';

const measurer = openMeasurer();
afterAll(() => measurer.close());

const BLACK_ON_WHITE = { kind: 'contrast', foreground: 'black', background: '#fff' } as const;

describe('colours', () => {
  test('contrast is that of the colours as they are seen', async () => {
    expect((await measure(BLACK_ON_WHITE)).ratio).toBe(21);
    expect(await measure({ ...BLACK_ON_WHITE, foreground: '#00000088' })).toMatchObject({
      foreground: '#777777',
      ratio: 4.47,
      passes: { aa: false, aaLarge: true },
    });
  });

  test('layers mix from the bottom up', async () => {
    const mix = (...layers: string[]) => measure({ kind: 'colour', layers });
    expect(await mix('red', 'rgb(0 0 255 / 0.2)')).toMatchObject({ hex: '#cc0033', alpha: 1 });
    expect(await mix('#ff000080', '#ff000080')).toMatchObject({ hex: '#ff0000c0' });
    expect(await mix('transparent', 'transparent')).toMatchObject({ rgb: [0, 0, 0], alpha: 0 });
  });
});

test.each([
  [{ kind: 'txt' }, 'Did you mean "text"?'],
  [null, 'needs a "kind"'],
  [{ kind: 'text', text: 'a', maxwidth: 3 }, 'Did you mean "maxWidth"?'],
  [{ kind: 'text', text: 'a', font: 'Arial' }, 'Choose from sans'],
  [[BLACK_ON_WHITE, { kind: 'colour', layers: ['rouge'] }], /Request 2: .*not a CSS colour/],
])('refuses %j', async (input, message) => {
  await expect(measurer.measure(input as never)).rejects.toThrow(message);
});

describe('text', () => {
  const text = { kind: 'text', text: 'Fresh <b>bread</b> every morning', size: 40 } as const;

  test('wraps at its width, and markup stays text', async () => {
    const single = await measurer.measure(text);
    expect(single).toMatchObject({ lines: [text.text], height: 48, missing: '' });
    expect((await measurer.measure({ ...text, size: 80 })).width).toBeCloseTo(single.width * 2, 0);
    expect(await measurer.measure({ ...text, maxWidth: single.width - 1 })).toMatchObject({
      lines: ['Fresh <b>bread</b> every', 'morning'],
      height: 96,
    });
  });

  test('the largest size fits, and the next does not', async () => {
    const boxed = { ...text, maxWidth: 300, maxHeight: 200, maxLines: 2 };
    const size = (await measurer.measure(boxed)).largestSize as number;
    expect((await measurer.measure({ ...boxed, size })).fits).toBe(true);
    expect((await measurer.measure({ ...boxed, size: size + 1 })).fits).toBe(false);
    expect((await measurer.measure({ ...boxed, maxHeight: 1 })).largestSize).toBeNull();
  });
});

describe('html', () => {
  const CARD = `<body style="margin: 0"><div data-measure="card" style="width: 50vw; height: 20px">
    <div data-measure="wide" style="width: 230px; height: 10px"></div></div>`;
  const card = { kind: 'html', html: CARD, width: 400 } as const;

  test('gives boxes and overflow, and one request leaves nothing to the next', async () => {
    await measurer.measure({ kind: 'html', html: '<style>div { padding: 9px }</style>' });
    expect((await measurer.measure(card)).elements).toMatchObject([
      { name: 'card', box: { x: 0, y: 0, width: 200, height: 20 }, overflow: { x: 30, y: 0 } },
      { name: 'wide', visible: true, overflow: { x: 0, y: 0 }, outsideParent: { x: 30, y: 0 } },
    ]);
    expect((await measurer.measure({ ...card, width: 200 })).overflow).toEqual({ x: 30, y: 0 });
  });

  test('text is not measured as nothing on a machine with no fonts', async () => {
    const { dir } = createRepo({
      'fonts.conf': '<fontconfig/>',
      'a.html': '<p data-measure>Tea</p>',
    });
    const env = { FONTCONFIG_FILE: join(dir, 'fonts.conf') };
    expect(await lookgate(['measure', 'html', 'a.html'], { cwd: dir, env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no fonts'),
    });
  });

  test('runs scripts, and loads nothing', async () => {
    const asked: unknown[] = [];
    const origin = await startServer((incoming, response) => {
      asked.push(incoming.url);
      response.end();
    });
    const tags = `<link rel="stylesheet" href="${origin}/a.css"><img src="${origin}/a.png">`;
    const script = `<script>fetch('${origin}/data'); new WebSocket('${origin}/socket');
      document.write('<p data-measure="' + typeof RTCPeerConnection + '">')</script>`;
    const plain = await measurer.measure({ kind: 'html', html: tags });
    const scripted = await measurer.measure({ kind: 'html', html: script + tags });
    expect(plain.notLoaded).toEqual([`${origin}/a.css`, `${origin}/a.png`]);
    expect(scripted.elements).toMatchObject([{ name: 'undefined' }]);
    expect(asked).toEqual([]);
  });

  test('a hanging script does not stop the next request', async () => {
    const hanging = { kind: 'html', html: '<script>for (;;);</script>', timeout: 0.5 } as const;
    await expect(measurer.measure(hanging)).rejects.toThrow('did not finish within 0.5 s');
    const html = `${CARD}<script>setTimeout(() => { for (;;); }, 1000)</script>`;
    expect((await measurer.measure({ ...card, html })).elements).toHaveLength(2);
    expect((await measurer.measure(card)).elements).toHaveLength(2);
  });
});

describe('model', () => {
  const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const GLTF = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { translation: [10, 0, 0], rotation: quarterTurn, children: [1] },
      { mesh: 0, matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1] },
      { mesh: 0, translation: [500, 0, 0] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ componentType: 5126, min: [0, 0, 0], max: [2, 1, 2] }],
  };

  function glbOf(json: string): Buffer {
    const header = Buffer.from('glTF\x02\0\0\0........JSON', 'latin1');
    header.writeUInt32LE(header.length + json.length, 8);
    header.writeUInt32LE(json.length, 12);
    return Buffer.concat([header, Buffer.from(json)]);
  }

  test.each(['a.gltf', 'a.glb'])("%s has the bounds of its scene's nodes", async (file) => {
    const { dir } = createRepo({ 'a.gltf': JSON.stringify(GLTF) });
    writeFileSync(join(dir, 'a.glb'), glbOf(JSON.stringify(GLTF)));
    const model = { kind: 'model', file, fov: 60 } as const;
    const square = await measure(model, { cwd: dir });
    expect(square).toMatchObject({ min: [8, 1, 0], max: [10, 5, 4], radius: 3, distance: 6 });
    const narrow = await measure({ ...model, fov: 90, aspect: 0.25 }, { cwd: dir });
    expect(narrow.frontDistance).toBe(6);
    expect(narrow.distance).toBeCloseTo(3 * Math.sqrt(17));
  });

  test('refuses a cycle, another kind of file, and a file outside the project', async () => {
    const other = join(createRepo({ 'a.gltf': JSON.stringify(GLTF) }).dir, 'a.gltf');
    const cycle = JSON.stringify({ ...GLTF, nodes: [{ children: [0] }] });
    const { dir } = createRepo({ 'cycle.gltf': cycle, 'notes.txt': 'words' });
    symlinkSync(other, join(dir, 'link.gltf'));
    const model = (file: string) => measure({ kind: 'model', file }, { cwd: dir });
    await expect(model('cycle.gltf')).rejects.toThrow('node 0 occurs twice');
    await expect(model('notes.txt')).rejects.toThrow('neither glTF nor GLB');
    await expect(model('none.glb')).rejects.toThrow('no such file');
    await expect(model(other)).rejects.toThrow('outside the project');
    await expect(model('link.gltf')).rejects.toThrow('outside the project');
  });
});

test('the server answers programs, and refuses web pages and bad bodies', async () => {
  const server = await serveMeasurer(measurer, 0);
  onTestFinished(() => server.close());
  const post = (body: string, headers: OutgoingHttpHeaders = {}) =>
    new Promise((resolve, reject) => {
      request(`${server.origin}/measure`, { method: 'POST', headers }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on('error', reject)
        .end(body);
    });
  const good = JSON.stringify(BLACK_ON_WHITE);
  expect(await post(good, { origin: 'https://shop.example' })).toBe(403);
  expect(await post(good, { origin: 'null' })).toBe(403);
  expect(await post(good, { host: `shop.example:${new URL(server.origin).port}` })).toBe(403);
  expect(await post(good + ' '.repeat(5_000_000))).toBe(413);
  expect(await post('{')).toBe(400);
  expect(await post('{}')).toBe(400);
  expect(await post(good)).toBe(200);
});

test('the command takes arguments, a file or standard input, and serves', async () => {
  const json = JSON.stringify([BLACK_ON_WHITE]);
  const { dir: cwd } = createRepo({ 'list.json': json });
  const text = await lookgate(['measure', 'text', 'One two', '--max-width', '40'], { cwd });
  expect(JSON.parse(text.stdout)).toMatchObject({ lines: ['One', 'two'] });
  const filed = await lookgate(['measure', 'list.json'], { cwd });
  const piped = await execa(process.execPath, [MAIN, 'measure'], { input: json });
  expect(JSON.parse(filed.stdout)).toMatchObject([{ ratio: 21 }]);
  expect(piped.stdout).toBe(filed.stdout);
  expect((await lookgate(['measure', 'contrast', 'red', 'rouge'], { cwd })).exitCode).toBe(2);

  const serving = lookgate(['measure', '--serve', '--port', '0'], { cwd });
  onTestFinished(() => void serving.kill());
  const { value: line } = await serving[Symbol.asyncIterator]().next();
  const response = await fetch(line.split(' ').at(-1), { method: 'POST', body: json });
  expect(await response.json()).toMatchObject([{ ratio: 21 }]);
});
