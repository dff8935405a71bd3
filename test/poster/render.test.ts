import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { loadLooks } from '../../src/poster/looks.ts';
import { type PosterJob, renderPoster } from '../../src/poster/render.ts';
import { parseSpec } from '../../src/poster/spec.ts';
import { openStudio } from '../../src/poster/studio.ts';
import { createFolder, type Files } from '../support/repo.ts';

const studio = openStudio();
afterAll(() => studio.close());

const LOOKS = {
  styles: { faint: { colour: 'soft' } },
  motifs: { half: { size: [10, 10], paths: [{ d: 'M0 0h5v10h-5z', fill: 'ink' }] } },
  templates: {
    plain: { palette: 'mono', padding: { portrait: [5, 5], square: [5, 5], wide: [5, 5] } },
    split: {
      palette: 'mono',
      padding: { portrait: [5, 5], square: [5, 5], wide: [5, 5] },
      layers: [{ motif: 'half' }],
    },
  },
};

const title = (content: string, more = {}) => ({ type: 'title', content, ...more });
const words = (count: number): string => 'fresh tea '.repeat(count / 2).trim();

async function draw(
  elements: object[],
  more: object = {},
  job: Partial<PosterJob> = {},
  files: Files = {},
) {
  const dir = createFolder({ '.lookgate/posters/looks.json': JSON.stringify(LOOKS), ...files });
  const data = { canvas: { width: 600, height: 600 }, template: 'plain', elements, ...more };
  const rendered = await renderPoster(studio, {
    spec: parseSpec(data, 'the spec'),
    name: 'p',
    folder: dir,
    projectRoot: dir,
    looks: await loadLooks(dir),
    config: configSchema.parse({}),
    out: dir,
    ...job,
  });
  const { image } = rendered.poster;
  const picture = image ? readFileSync(join(dir, image)) : Buffer.alloc(0);
  return { ...rendered, picture, rules: rendered.findings.map(({ rule }) => rule) };
}

/** The rows and columns in which a picture with a transparent background has paint. */
async function inkOf(picture: Buffer) {
  const { data, info } = await sharp(picture)
    .extractChannel('alpha')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const points: { x: number; y: number }[] = [];
  for (const [at, alpha] of data.entries()) {
    if (alpha > 64) points.push({ x: at % info.width, y: Math.floor(at / info.width) });
  }
  return points;
}

describe('fitting', () => {
  test('shrinks the less important text first', async () => {
    const sizes = async (first: number, second: number): Promise<number[]> => {
      const { poster } = await draw(
        [first, second].map((priority) => title(words(20), { priority })),
        { constraints: { minFontSize: 10 } },
      );
      expect(poster.status).toBe('success');
      return poster.elements.map(({ fontSize = 0 }) => fontSize);
    };
    const [major = 0, minor = 0] = await sizes(1, 2);
    expect(major).toBeGreaterThan(minor);
    expect(await sizes(2, 1)).toEqual([minor, major]);
  });

  test('shrinks a long word, and breaks only one that no size holds', async () => {
    const whole = await draw([title('W'.repeat(22))]);
    expect(whole.rules).toEqual([]);
    expect(whole.poster.elements[0]?.lines).toBe(1);

    const broken = await draw([title('W'.repeat(60))]);
    expect(broken.rules).toEqual(['tight-fit']);
    expect(broken.poster.status).toBe('partial_success');
  });

  test('never breaks a price', async () => {
    const { rules } = await draw([{ type: 'price', content: '9'.repeat(120) }]);
    expect(rules).toContain('no-space');
  });

  test('goes from a margin through tight-fit to no-space', async () => {
    const rulesAt = async (minFontSize: number): Promise<string[]> => {
      const lines = [title('a\n'.repeat(10).trim())];
      return (await draw(lines, { constraints: { minFontSize } })).rules;
    };
    // Ten lines of 1.1 em, in a slot of 540 px.
    expect(await rulesAt(46)).toEqual([]);
    expect(await rulesAt(48)).toEqual(['tight-fit']);
    expect(await rulesAt(50)).toEqual(['no-space']);
  });

  test('gives advice that holds when it is followed', async () => {
    const constraints = { minFontSize: 40, maxLines: 2 };
    const { findings, poster } = await draw([title(words(16))], { constraints });
    expect(poster.status).toBe('failed');
    expect(findings.map(({ rule }) => rule)).toEqual(['too-many-lines']);
    const [, length, size] = /to (\d+) characters; (\d+) px/.exec(findings[0]?.advice ?? '') ?? [];

    const shorter = title(words(16).slice(0, Number(length)));
    expect((await draw([shorter], { constraints })).rules).toEqual([]);
    const smaller = { ...constraints, minFontSize: Number(size) };
    expect((await draw([title(words(16))], { constraints: smaller })).rules).toEqual([]);
  });

  test('reports boxes that hold all the paint, and keeps tall lines apart', async () => {
    const elements = [title('Ấjg Ẫ\nỂjg Ỗ'), title('jf fj', { font: 'elegant' })];
    const { poster, picture } = await draw(elements, { background: 'transparent' });
    const ink = await inkOf(picture);
    const isBoxed = ({ x, y }: { x: number; y: number }): boolean =>
      poster.elements.some(
        ({ box }) =>
          x >= box.x - 2 &&
          x <= box.x + box.width + 2 &&
          y >= box.y - 2 &&
          y <= box.y + box.height + 2,
      );
    expect(ink.length).toBeGreaterThan(1000);
    expect(ink.filter((point) => !isBoxed(point))).toEqual([]);
    const { y = 0, height = 0 } = poster.elements[0]?.box ?? {};
    expect(ink.filter((point) => point.y === Math.floor(y + height / 2))).toEqual([]);
  });
});

describe('reading', () => {
  test.each([
    ['missing-glyph', title('Tea \u{10ff00}'), title('Tea é')],
    ['leaked-placeholder', title('Only $undefined'), title('An undefined taste')],
    ['leaked-placeholder', title('Hello {{name}}'), title('Hello {you}')],
    ['low-contrast', title('Tea', { style: 'faint' }), title('Tea', { style: 'muted' })],
  ])('%s, and a near miss', async (rule, bad, good) => {
    expect((await draw([bad])).rules).toEqual([rule]);
    expect((await draw([good])).rules).toEqual([]);
  });

  test('judges contrast by what is drawn behind each part of a text', async () => {
    const split = { template: 'split' };
    expect((await draw([title('Fresh tea')], split)).rules).toEqual(['low-contrast']);
    expect((await draw([title('Tea', { style: 'bold_right' })], split)).rules).toEqual([]);
  });

  test.each(['png', 'jpeg', 'webp'] as const)('decodes a QR code from a %s', async (format) => {
    const { poster } = await draw(
      [{ type: 'qr', content: 'https://example.com/é' }],
      {},
      { format },
    );
    expect(poster.status).toBe('success');
  });

  test('fails a QR code that runs off the canvas', async () => {
    const code = { type: 'qr', content: 'x'.repeat(500) };
    const { rules } = await draw([title('Tea'), code], { canvas: { width: 200, height: 200 } });
    expect(rules).toEqual(expect.arrayContaining(['no-space', 'unreadable-qr']));
  });

  test("follows the config's rules and allow", async () => {
    const elements = [title('Hello {{name}}', { style: 'faint' })];
    const config = configSchema.parse({
      rules: { 'low-contrast': 'warning' },
      allow: [{ rule: 'leaked-placeholder', route: 'mail/*.json', reason: 'a sample' }],
    });
    const { poster, rules } = await draw(elements, {}, { config, path: 'mail/p.json' });
    expect([poster.status, ...rules]).toEqual(['partial_success', 'low-contrast']);
  });
});

describe('the picture', () => {
  const elements = [title('Fresh tea'), { type: 'qr', content: 'https://example.com' }];

  test('has the same bytes whatever was drawn before', async () => {
    const first = await draw(elements, { template: 'sale' });
    const other = [title('Ấ чай', { font: 'serif', style: 'faint' })];
    await draw(other, { canvas: { width: 900, height: 300 } }, { preview: true });
    expect((await draw(elements, { template: 'sale' })).picture.equals(first.picture)).toBe(true);
  });

  test('is small in a preview, with the same layout', async () => {
    const canvas = { width: 1080, height: 1440 };
    const full = await draw(elements, { canvas });
    const preview = await draw(elements, { canvas }, { preview: true });
    expect(await sharp(preview.picture).metadata()).toMatchObject({ width: 360, height: 480 });
    expect(preview.poster).toMatchObject({ status: 'success', elements: full.poster.elements });
  });

  test.each([
    ['png', 0],
    ['webp', 0],
    ['jpeg', 255],
  ] as const)('as a %s has an alpha of %i where nothing is drawn', async (format, alpha) => {
    const { picture, coverage } = await draw(elements, { background: 'transparent' }, { format });
    const corner = await sharp(picture).ensureAlpha().raw().toBuffer();
    expect(corner[3]).toBe(alpha);
    if (format === 'jpeg') expect(corner[0]).toBe(255);
    else expect(coverage.reason).toContain('transparent');
  });

  test('tells its colours, fonts and free space', async () => {
    const { poster } = await draw([title('Tea')], { background: '#ffeecc' });
    expect(poster.colours[0]?.hex).toBe('#ffeecc');
    expect(poster.fonts).toHaveLength(1);
    expect(poster.remainingSpace?.share).toBeGreaterThan(0.9);
    expect(poster.remainingSpace?.largest).toMatchObject({ x: 24, width: 552 });
  });

  test.each([
    ['bad.woff2', /bad\.woff2/],
    ['../outside.woff2', /outside the project/],
  ])('fails for the font %s', async (file, reason) => {
    const texts = [title('Tea', { font: 'brand' })];
    const files = { 'bad.woff2': 'no font' };
    const { poster } = await draw(texts, { fonts: { brand: file } }, {}, files);
    expect(poster).toMatchObject({ status: 'failed', reason: expect.stringMatching(reason) });
  });
});
