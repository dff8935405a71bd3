import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { poster } from '../../src/gate/posters.ts';
import { FACES, fontFamily, hanLanguageOf, provideFonts } from '../../src/poster/fonts/fonts.ts';
import { openStudio } from '../../src/poster/studio.ts';

const folder = mkdtempSync(join(tmpdir(), 'fonts-'));
const studio = openStudio();
const SIZE = 60;

// A machine with no fonts.
writeFileSync(join(folder, 'fonts.conf'), '<fontconfig></fontconfig>');
vi.stubEnv('FONTCONFIG_FILE', join(folder, 'fonts.conf'));

// One cache for all, so that each package is fetched once.
beforeEach(() => {
  process.env.LOOKGATE_CACHE_DIR = join(folder, 'cache');
});
afterAll(async () => {
  await studio.close();
  rmSync(folder, { recursive: true });
});

async function draw(text: string, language?: string) {
  const fonts = await provideFonts([{ face: 'sans', text }], [], language);
  const rules = fonts.faces.map(
    ({ family, weight, unicodeRange, file }) =>
      `@font-face { font-family: '${family}'; font-weight: ${weight}; unicode-range: ${unicodeRange};
        src: url(${studio.offer(file, 'font/woff2')}) }`,
  );
  const style = `font: ${SIZE}px/1.5 ${fontFamily('sans', language, text)}; float: left`;
  return studio.use(async (page) => {
    // With no font of the machine to stand in, Chromium gives up on one that loads during layout.
    await page.setContent(`<style>${rules.join('')}</style>`);
    await page.evaluate(
      'Promise.all([...document.fonts].map((face) => face.load())).then(() => {})',
    );
    const html = JSON.stringify(`<p style="${style}">${text}</p>`);
    await page.evaluate(`document.body.innerHTML = ${html}`);
    const png = await page.locator('p').screenshot();
    const session = await page.context().newCDPSession(page);
    await session.send('DOM.enable');
    await session.send('CSS.enable');
    const { root } = await session.send('DOM.getDocument');
    const node = await session.send('DOM.querySelector', { nodeId: root.nodeId, selector: 'p' });
    const used = (await session.send('CSS.getPlatformFontsForNode', node)).fonts;
    return { fonts, used, png };
  });
}

test.each([
  ['春季新茶上市', undefined, 'zh-Hans'],
  ['兩件八折，滿額贈禮', undefined, 'zh-Hant'],
  ['新茶が入りました', 'zh', 'ja'],
  ['駅前広場', undefined, 'ja'],
  ['新茶', 'ja-JP', 'ja'],
  ['新茶', 'zh-TW', 'zh-Hant'],
  ['新茶', 'en', 'zh-Hans'],
  ['两件八折，满减优惠', 'ja', 'zh-Hans'],
  ['봄 新茶', undefined, 'ko'],
])('%s, said to be %s, has the forms of %s', (text, stated, language) => {
  expect(hanLanguageOf(text, stated)).toBe(language);
});

test.each(FACES)('Latin and Cyrillic in %s fetch nothing', async (face) => {
  process.env.LOOKGATE_CACHE_DIR = mkdtempSync(join(folder, 'empty-'));
  const text = 'Crème brûlée — “2 × €4.50” · 30% off… Łódź ©™\nСкидка';
  expect((await provideFonts([{ face, text }])).missing).toBe('');
  expect(readdirSync(process.env.LOOKGATE_CACHE_DIR)).not.toContain('fonts');
});

describe('on a machine with no fonts', () => {
  test.each([
    ['春季新茶，满199减30', ['Noto Sans SC', 'Manrope']],
    ['兩件八折', ['Noto Sans TC']],
    ['新茶が入りました', ['Noto Sans JP']],
    ['봄맞이할인', ['Noto Sans KR']],
    ['تخفيضات،الربيع', ['Noto Sans Arabic']],
  ])('%s is drawn by %s', async (text, families) => {
    const { fonts, used } = await draw(text);
    expect(fonts.missing).toBe('');
    expect(fonts.familiesOf(text, 'sans')).toEqual(families);
    expect(fonts.faces.length).toBeLessThanOrEqual(`${text} `.length);
    expect(used.every(({ isCustomFont }) => isCustomFont)).toBe(true);
    for (const family of families)
      expect(used.map(({ familyName }) => familyName).join()).toContain(family);
  });

  test('a character that no font has fails its own poster with a finding', async () => {
    const specs = ['Hello', 'Hello\u2003\u202fሰላም'].map((content, index) => {
      const spec = { canvas: { width: 600, height: 400 }, elements: [{ type: 'title', content }] };
      writeFileSync(join(folder, `${index}.json`), JSON.stringify(spec));
      return `${index}.json`;
    });
    const report = await poster({ specs, cwd: folder });
    expect(report.posters?.map(({ status }) => status)).toEqual(['success', 'failed']);
    expect(report.findings.map(({ rule }) => rule)).toEqual(['missing-glyph']);
  });

  test('a Han character takes the form of its language', async () => {
    const [chinese, japanese] = [await draw('直', 'zh'), await draw('直', 'ja')];
    expect(chinese.png.equals(japanese.png)).toBe(false);
  });

  test.each(['🍵', '❤️', '🇯🇵', '👩🏽‍🍳', '1️⃣', '🏳️‍🌈'])('%s is one glyph in colour', async (text) => {
    const { data, info } = await sharp((await draw(text)).png)
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const coloured = data.filter(
      (red, at) => at % 3 === 0 && Math.abs(red - (data[at + 2] ?? 0)) > 40,
    );
    expect(coloured.length).toBeGreaterThan(200);
    expect(info.width).toBeLessThan(SIZE * 1.5);
  });
});

test('what no font maps is missing', async () => {
  // U+0892 is unassigned, between letters of the Arabic subset. U+E000 is for private use.
  const { missing } = await provideFonts([{ face: 'sans', text: 'ب\u0892 a\u200b \ue000\ue000' }]);
  expect(missing).toBe('\u0892\ue000');
});

test("a project's font comes first, and a broken one is named", async () => {
  const [lora] = (await provideFonts([{ face: 'serif', text: 'a' }])).faces;
  const file = join(folder, 'brand.woff2');
  copyFileSync(lora?.file ?? '', file);
  const texts = [{ face: "it's", text: 'aЖ' }];
  const fonts = await provideFonts(texts, [{ face: "it's", file }]);
  expect(fonts.familiesOf('aЖ', "it's")).toEqual(['Project it_39s', 'Manrope']);
  expect(fontFamily("it's")).toMatch(/^'Project it_39s', 'Manrope', /);
  writeFileSync(file, 'not a font');
  await expect(provideFonts(texts, [{ face: "it's", file }])).rejects.toThrow(
    /Could not read the font .*brand\.woff2/,
  );
});
