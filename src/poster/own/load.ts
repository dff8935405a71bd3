// Opens a project's own HTML or SVG poster in a tab of the poster's own size.

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Size, Tab } from '../../browser/tab.ts';
import { digest } from '../../report/id.ts';
import { urlOf } from '../../site/routes.ts';
import type { Extras } from '../../site/serve.ts';
import { PosterFailure } from '../failure.ts';
import { fontFamily, provideFonts } from '../fonts/fonts.ts';

const MIN_SIDE_PX = 100;
const MAX_SIDE_PX = 4096;
/** Larger than any poster. What has one size in both does not follow the viewport. */
const PROBES: [Size, Size] = [
  { width: 4400, height: 4400 },
  { width: 4600, height: 4600 },
];
const SETTLE_MS = 500;
const EMPTY_PAGE = '<!doctype html><meta charset="utf-8"><body style="margin: 0">';
const NO_SIZE = {
  svg: 'it has no size. Give the <svg> a width and a height, or a viewBox',
  html: 'it has no fixed size. Give its body or its one outer element a width and a height in px, or state them: <meta name="viewport" content="width=1200, height=630">',
};

/** A folder that is being served. */
export interface WebRoot {
  folder: string;
  origin: string;
  extras: Extras;
}

const isSvgFile = (path: string): boolean => /\.svg$/i.test(path);

async function openSvg(tab: Tab, root: WebRoot, route: string, name: string): Promise<void> {
  // Beside the file, so that its relative addresses hold.
  const page = `${route}.lookgate.html`;
  root.extras.set(page, { type: 'text/html', body: EMPTY_PAGE });
  await tab.load(urlOf(root.origin, page), name, PROBES[0]);
  const source = new TextDecoder().decode(await readFile(join(root.folder, route)));
  const mistake = await tab.call('mountSvg', source);
  if (mistake) throw new PosterFailure(`it is not valid SVG: ${mistake}`);
  await tab.settle(SETTLE_MS, true);
}

async function findFrame(tab: Tab, isSvg: boolean): Promise<Size & { wrapper: number }> {
  const { stated, wrappers } = await tab.call('posterSizes');
  if (stated) return { ...stated, wrapper: 0 };
  await tab.resize(PROBES[1], 0);
  const { wrappers: later } = await tab.call('posterSizes');
  const wrapper = wrappers.findIndex(
    ({ width, height }, index) => width === later[index]?.width && height === later[index].height,
  );
  const size = wrappers[wrapper];
  if (!size) throw new PosterFailure(isSvg ? NO_SIZE.svg : NO_SIZE.html);
  return { ...size, wrapper };
}

/** Only for characters that neither the poster's fonts nor the machine's can draw. */
async function addFallbackFonts(tab: Tab, root: WebRoot): Promise<void> {
  const lacking = (await tab.scene(true)).boxes.filter(({ missingGlyphs }) => missingGlyphs);
  if (lacking.length === 0) return;
  const text = lacking.map(({ element, missingGlyphs }) => element.text + missingGlyphs).join(' ');
  const provided = await provideFonts([{ face: 'sans', text }]);
  const offered = provided.faces.map(async ({ file, ...face }) => {
    const url = `/.lookgate-fonts/${digest(file)}/${basename(file)}`;
    root.extras.set(url, { type: 'application/octet-stream', body: await readFile(file) });
    return { ...face, url };
  });
  await tab.call('addFallbackFonts', {
    faces: await Promise.all(offered),
    stack: fontFamily('sans', undefined, text),
    elements: lacking.map(({ index }) => index),
  });
  await tab.settle(0, true);
}

/** Throws a PosterFailure for a file that cannot be drawn. */
export async function loadOwnPoster(
  tab: Tab,
  root: WebRoot,
  route: string,
  name: string,
): Promise<void> {
  const isSvg = isSvgFile(route);
  if (isSvg) await openSvg(tab, root, route, name);
  else await tab.load(urlOf(root.origin, route), name, PROBES[0]);
  if (tab.status !== 200) throw new PosterFailure('it is not a file of the project');

  const { width, height, wrapper } = await findFrame(tab, isSvg);
  if (Math.min(width, height) < MIN_SIDE_PX || Math.max(width, height) > MAX_SIDE_PX) {
    throw new PosterFailure(
      `it measures ${width} × ${height} px. Give it a size of ${MIN_SIDE_PX} to ${MAX_SIDE_PX} px a side`,
    );
  }
  await tab.resize({ width, height }, SETTLE_MS);
  await tab.call('framePoster', wrapper);
  await addFallbackFonts(tab, root);
}
