import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../../src/browser/launch.ts';
import { guessScale } from '../../src/design/image.ts';
import { compare, merge } from '../../src/index.ts';
import { formatText } from '../../src/output/text.ts';
import { summary } from '../support/pages.ts';
import { createFolder } from '../support/repo.ts';
import { startServer } from '../support/server.ts';
import { cardPage, messages } from './card.ts';

const FILES = { design: 'design.html', page: 'index.html' };

describe('an HTML design', () => {
  test('a deviation is a warning with a selector and a picture, beside the six pictures', async () => {
    const cwd = createFolder({
      'design.html': cardPage('', 'Teapot'),
      'index.html': cardPage('.card { gap: 14px }'),
    });
    const report = await compare({ cwd, ...FILES, selector: '.card' });
    const out = join(cwd, '.lookgate/out');

    expect(summary(report)).toEqual(['new warning design-mismatch']);
    const view = report.findings[0]?.views[0];
    expect(view).toMatchObject({
      route: '/index.html',
      selector: 'div.card',
      widths: [[1280, 1280]],
    });
    const images = report.coverage[0]?.pictures?.map(({ image }) => image ?? '') ?? [];
    expect(images).toHaveLength(6);
    for (const image of [...images, view?.image ?? 'none']) {
      expect(existsSync(join(out, image))).toBe(true);
      expect(formatText(report, { folder: 'out' })).toContain(`out/${image}`);
      expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain(
        `data-file="${image}" src="data:`,
      );
    }

    await merge({ cwd, folders: [out], out: 'joined' });
    expect(readdirSync(join(cwd, 'joined/images'))).toHaveLength(7);

    writeFileSync(join(cwd, 'index.html'), cardPage('.card { gap: 12px }', 'Bowl'));
    const later = await compare({ cwd, ...FILES, selector: '.card' });
    expect(later.findings.map(({ id }) => id)).toEqual([report.findings[0]?.id]);
    expect(readdirSync(join(out, 'images'))).toHaveLength(7);
  });

  test('the config can make it block, or allow it', async () => {
    const cwd = createFolder({
      'design.html': cardPage(),
      'index.html': cardPage('.buy { border-radius: 2px } h2 { color: #dc2626 }'),
      '.lookgate/config.yml':
        'rules: { design-mismatch: error }\nallow: [{ rule: design-mismatch, selector: h2, reason: on sale }]',
    });
    const report = await compare({ cwd, ...FILES });
    expect([report.verdict, messages(report)]).toEqual(['fail', [expect.stringContaining('2 px')]]);
  });

  test('a design that lacks the selector is taken whole', async () => {
    const cwd = createFolder({
      'design.html': cardPage().replaceAll('card', 'tile'),
      'index.html': cardPage('.card { margin: 90px } .buy { border-radius: 2px }'),
    });
    const report = await compare({ cwd, ...FILES, selector: '.card' });
    expect(messages(report)).toEqual([expect.stringMatching(/2 px.*6 px/)]);
  });

  test('an address that fails makes the run incomplete', async () => {
    const page = await startServer((_, response) => response.writeHead(500).end('<p>Sorry'));
    const cwd = createFolder({ 'design.html': cardPage() });
    const { verdict, coverage } = await compare({ cwd, ...FILES, page });
    expect([verdict, coverage[0]?.reason]).toEqual([
      'incomplete',
      expect.stringContaining('answered 500'),
    ]);
  });

  test.each([
    [{ design: 'gone.html' }, 'gone.html does not exist'],
    [{ design: 'notes.txt' }, 'no kind of design'],
    [{ page: 'notes.txt' }, 'not an HTML file'],
    [{ save: 'a.json' }, '--save keeps the JSON of a Figma link'],
    [{ root: 'public' }, 'outside the web root'],
    [{ width: 20 }, 'from 200 to 3840'],
    [{ selector: '.gone' }, 'on the page matches ".gone"'],
    [{ designSelector: '.gone' }, 'in the design matches ".gone"'],
    [{ selector: '>>[' }, 'is not a CSS selector'],
  ])('refuses %o', async (options, message) => {
    const cwd = createFolder({
      'design.html': cardPage(),
      'index.html': cardPage(),
      'notes.txt': '',
    });
    await expect(compare({ cwd, ...FILES, ...options })).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringContaining(message),
    });
  });
});

describe('an image', () => {
  let whole: Buffer;
  let card: Buffer;
  beforeAll(async () => {
    const browser = await launchBrowser();
    const tab = await browser.newPage({
      viewport: { width: 600, height: 500 },
      deviceScaleFactor: 2,
    });
    await tab.setContent(cardPage());
    whole = await tab.screenshot();
    await tab.setContent(cardPage('body { background: none }'));
    card = await tab.locator('.card').screenshot({ omitBackground: true });
    await browser.close();
  });
  const against = (design: string, image: Buffer, css: string, selector?: string) =>
    compare({
      cwd: createFolder({ [design]: image, 'index.html': cardPage(css) }),
      design,
      page: 'index.html',
      selector,
    });

  test('a 2x export of a page tells the element whose colour is a step off, and no other', async () => {
    const report = await against('home@2x.png', whole, '.buy { background: #1d4ed8 }');
    expect(report.findings.map(({ views }) => views[0]?.selector)).toEqual(['div.buy']);
    expect(report.coverage[0]?.reason).toBe('the image was taken as a 2x export');
    expect(report.coverage[0]?.pictures).toHaveLength(3);
  });

  test("an export of an element takes its scale from it, and the page's background for its corners", async () => {
    const report = await against('card.png', card, 'body { background: #000 }', '.card');
    expect([report.verdict, messages(report)]).toEqual(['pass', []]);
  });

  test('another size is told', async () => {
    const report = await against('card.png', card, '.card { padding-bottom: 43px }', '.card');
    expect(messages(report)).toContainEqual(
      expect.stringMatching(/^The height .* is 328 px, the design has 308 px/),
    );
  });

  test('a file that is cut short or huge is refused', async () => {
    await expect(against('a.png', card.subarray(0, 900), '')).rejects.toThrow(
      'cannot be read as an image',
    );
    const huge = Buffer.from(
      '<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="20000"/>',
    );
    await expect(against('a.png', huge, '')).rejects.toThrow('exceeds pixel limit');
  });

  test.each([
    [1440, 1],
    [1200, 1],
    [2880, 2],
    [750, 2],
    [1170, 3],
    [375, 1],
  ])('a page of %i px is at %ix', (width, scale) => {
    expect(guessScale({ content: card, width, height: 100 })).toBe(scale);
  });
});
