import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_PICTURE_BYTES, preparePicture } from '../../src/poster/pictures.ts';

const outside = mkdtempSync(join(tmpdir(), 'pictures-'));
const projectRoot = join(outside, 'project');
const folder = join(projectRoot, 'posters');

const prepare = (source: string) =>
  preparePicture(source, { folder, projectRoot }, { width: 100, height: 100 });
const plain = (width: number, height: number, background: string) =>
  sharp({ create: { width, height, channels: 4, background } });
const svg = (side: number, inner = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${inner}</svg>`;

async function pixel(data: Buffer, left = 0, top = 0): Promise<number[]> {
  const image = sharp(data, { ignoreIcc: true }).extract({ left, top, width: 1, height: 1 });
  return [...(await image.raw().toBuffer())];
}

beforeAll(async () => {
  mkdirSync(folder, { recursive: true });
  await plain(10, 10, 'red').toFile(join(outside, 'private.png'));
  symlinkSync(join(outside, 'private.png'), join(folder, 'link.png'));
  symlinkSync(outside, join(folder, 'linked'));
  const noise = { type: 'gaussian', mean: 128, sigma: 40 } as const;
  const photo = sharp({
    create: { width: 300, height: 300, channels: 3, background: 'red', noise },
  });
  for (const format of ['jpeg', 'png'] as const) {
    const whole = await photo.toFormat(format).toBuffer();
    writeFileSync(join(folder, `half.${format}`), whole.subarray(0, whole.length / 2));
  }
  writeFileSync(join(folder, 'words.png'), 'not a picture');
  writeFileSync(join(folder, 'empty.png'), '');
  writeFileSync(join(folder, 'heavy.png'), '');
  truncateSync(join(folder, 'heavy.png'), MAX_PICTURE_BYTES + 1);
  writeFileSync(join(folder, 'huge.svg'), svg(20_000));
  writeFileSync(join(folder, 'links.svg'), svg(10, '<image href="../../private.png"/>'));
});
afterAll(() => rmSync(outside, { recursive: true }));

test('a photograph is turned upright and shrunk to cover the box', async () => {
  const leftHalf = { input: await plain(400, 400, 'black').png().toBuffer(), left: 0, top: 0 };
  const photo = plain(800, 400, 'white').composite([leftHalf]).withMetadata({ orientation: 6 });
  await photo.toFile(join(projectRoot, 'turned.jpg'));
  const picture = await prepare('../turned.jpg');
  expect(picture).toMatchObject({ width: 100, height: 200, file: join(projectRoot, 'turned.jpg') });
  expect(await pixel(picture.data, 90, 10)).toEqual([0, 0, 0]);
  expect(await pixel(picture.data, 10, 190)).toEqual([255, 255, 255]);
});

test('a colour profile is applied', async () => {
  const wide = await plain(10, 10, '#ff0000').withIccProfile('p3').png().toBuffer();
  writeFileSync(join(folder, 'wide.png'), wide);
  expect((await pixel(wide))[1]).toBeGreaterThan(40);
  expect((await pixel((await prepare('wide.png')).data))[1]).toBeLessThan(5);
});

test('transparency is kept, and a small picture is not enlarged', async () => {
  await plain(10, 10, '#00ff0080').toFile(join(folder, 'glass.webp'));
  const picture = await prepare('glass.webp');
  expect(picture).toMatchObject({ width: 10, type: 'image/png' });
  expect((await pixel(picture.data))[3]).toBe(128);
});

test('an SVG is drawn sharp at the size needed', async () => {
  writeFileSync(
    join(folder, 'logo.svg'),
    svg(4, '<rect id="a" width="2" height="4"/><use href="#a"/>'),
  );
  const { data } = await prepare('logo.svg');
  expect([(await pixel(data, 49))[3], (await pixel(data, 50))[3]]).toEqual([255, 0]);
});

test.each([
  ['gone.png', 'does not exist'],
  ['.', 'is not a file'],
  ['words.png', 'cannot be read'],
  ['empty.png', 'cannot be read'],
  ['half.jpeg', 'cannot be read'],
  ['half.png', 'cannot be read'],
  ['heavy.png', 'the limit is 50 MB'],
  ['huge.svg', '20000 × 20000 px, and the limit is 50 megapixels'],
  ['links.svg', 'refers to ../../private.png'],
  ['../../private.png', 'outside the project'],
  ['../../gone.png', 'outside the project'],
  ['link.png', 'outside the project'],
  ['linked/private.png', 'outside the project'],
  [join(outside, 'private.png'), 'absolute path'],
  [`file://${outside}/private.png`, 'is a URL'],
])('%s fails: %s', async (source, reason) => {
  await expect(prepare(source)).rejects.toMatchObject({
    name: 'PosterFailure',
    message: expect.stringContaining(reason),
  });
});
