// Judges a finished picture by its pixels, with none of Lookgate's checks or measurements of ink.
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { findBrowser } from '../../dist/browser/find.js';
import { median } from '../lib/timing.js';
import { isolate, undrawnCharacters } from './judge-page.js';
import { headOf } from './scene.js';

/** Around the canvas, where ink that the picture has lost can show. */
const MARGIN = 200;
const SOLID_ALPHA = 160;
const COLOUR_TOLERANCE = 40;
const STRIDE = 2 ** 14;

/** About a third of a full stop. */
const speckOf = (fontSize) => Math.max(4, 0.004 * fontSize ** 2);
const distance = (a, b) => Math.max(...[0, 1, 2].map((at) => Math.abs(a[at] - b[at])));
const decode = (png) => sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });

async function show(page, scene) {
  const { width, height, body } = scene;
  await page.setViewportSize({ width: width + 2 * MARGIN, height: 3 * height + 2 * MARGIN });
  const placement = `<style>.poster { margin: ${MARGIN}px }</style><style id="judge"></style>`;
  await page.setContent(headOf(scene) + placement);
  await page.evaluate(async (html) => {
    await Promise.all([...document.fonts].map((face) => face.load()));
    document.body.innerHTML = html;
  }, body);
}

/** An element's pixels when it is drawn alone, by their place in the page. */
async function inkOf(page, element) {
  const ink = { pixels: new Map(), area: 0 };
  const clip = await page.evaluate(isolate, element);
  if (!clip) return ink;
  const { data, info } = await decode(await page.screenshot({ clip, omitBackground: true }));
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 0) continue;
    const [x, y] = [clip.x + ((at / 4) % info.width), clip.y + Math.floor(at / 4 / info.width)];
    ink.pixels.set(y * STRIDE + x, [data[at], data[at + 1], data[at + 2], data[at + 3]]);
    ink.area += data[at + 3] / 255;
  }
  return ink;
}

function colourAt({ data, info }, place) {
  const [x, y] = [(place % STRIDE) - MARGIN, Math.floor(place / STRIDE) - MARGIN];
  if (x < 0 || y < 0 || x >= info.width || y >= info.height) return undefined;
  const at = (y * info.width + x) * 4;
  return data.subarray(at, at + 4);
}

/** Holds a text's ink against the picture, which must show all of it, and show it apart from its ground. */
function faultsInPicture({ pixels }, picture, speck) {
  let [outside, lost] = [0, 0];
  const contrasts = [];
  for (const [place, colour] of pixels) {
    if (colour[3] < SOLID_ALPHA) continue;
    const shown = colourAt(picture, place);
    if (!shown) outside++;
    else if (distance(shown, colour) > 255 - colour[3] + COLOUR_TOLERANCE) lost++;
    const beside = !pixels.has(place + 2) && colourAt(picture, place + 2);
    if (shown && beside) contrasts.push(distance(shown, beside));
  }
  const faults = [];
  if (outside > 0) faults.push(`cut: ${outside} px of ink lie outside the canvas`);
  if (lost > speck) faults.push(`cut: the picture lacks ${lost} px of its ink`);
  if (!(median(contrasts) > COLOUR_TOLERANCE / 2)) faults.push('missing: it does not show');
  return faults;
}

function sharedArea(one, other) {
  let area = 0;
  for (const [place, colour] of one.pixels)
    area += (colour[3] * (other.pixels.get(place)?.[3] ?? 0)) / 255 ** 2;
  return area;
}

async function faultsOf(page, scene, png) {
  await show(page, scene);
  const picture = await decode(png);
  const elements = [];
  for (const [index, { type, content }] of scene.spec.elements.entries()) {
    const element = { index, content: type === 'qr' ? undefined : content };
    elements.push({ element, type, ink: await inkOf(page, element) });
  }
  const all = [];
  for (const { element, type, ink } of elements.filter(({ element }) => element.content)) {
    const size = scene.result.elements.find(({ index }) => index === element.index)?.fontSize ?? 0;
    const speck = speckOf(size);
    const faults = faultsInPicture(ink, picture, speck);
    const undrawn = ink.area > 0 ? await page.evaluate(undrawnCharacters, element) : [];
    if (undrawn.length > 0) faults.push(`missing: no glyph for ${undrawn.join('')}`);
    for (const other of elements) {
      const area = other.element === element ? 0 : sharedArea(ink, other.ink);
      if (area > speck) faults.push(`overlap: ${Math.round(area)} px with the ${other.type}`);
    }
    // Lines that run into each other have more ink once they are moved apart.
    const hidden = (await inkOf(page, { ...element, isSpread: true })).area - ink.area;
    if (hidden > speck) faults.push(`overlap: ${Math.round(hidden)} px between its own lines`);
    all.push(...faults.map((fault) => `${type} ${fault}`));
  }
  return all;
}

/** Its browser has no fonts of the machine, which could hide that one of ours is missing. */
export async function openJudge(folder) {
  const noFonts = join(folder, 'no-fonts.conf');
  // Chromium crashes with none at all, so it gets Playwright's icon font, which has no letters.
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core'));
  const icons = join(playwright, 'lib/vite/traceViewer');
  await writeFile(
    noFonts,
    `<fontconfig><dir>${icons}</dir><cachedir>${folder}</cachedir></fontconfig>`,
  );
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    env: { ...process.env, FONTCONFIG_FILE: noFonts },
  });
  async function inNewPage(work) {
    const page = await browser.newPage();
    return work(page).finally(() => page.close());
  }
  return {
    judge: (scene, png) => inNewPage((page) => faultsOf(page, scene, png)),
    draw: (scene) =>
      inNewPage(async (page) => {
        await show(page, scene);
        const { width, height } = scene;
        return page.screenshot({ clip: { x: MARGIN, y: MARGIN, width, height } });
      }),
    close: () => browser.close(),
  };
}
