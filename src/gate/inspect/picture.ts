import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tab } from '../../browser/tab.ts';
import { prepareReportFolder } from '../../output/folder.ts';
import type { Listing } from './elements.ts';

const MAX_SCREENS = 3;
const GAP_PX = 16;

async function stack(screens: Buffer[]): Promise<Buffer> {
  const [first] = screens as [Buffer];
  if (screens.length === 1) return first;
  const { default: sharp } = await import('sharp');
  return sharp(screens, { join: { shim: GAP_PX, background: '#111827' } })
    .png()
    .toBuffer();
}

/** The screen as it is. If `seeks`, the screens that hold the elements, one below the other. */
export async function photograph(
  tab: Tab,
  { keys, elements }: Listing,
  seeks: boolean,
  leftOut: string[],
): Promise<Buffer> {
  let waiting = elements
    .map(({ number, states }, index) => ({ number, states, key: keys[index] as number }))
    .filter(({ states }) => !states?.includes('hidden'));
  const missed: number[] = [];
  const screens: Buffer[] = [];
  do {
    const drawn = await tab.call('markStops', waiting, seeks);
    const [first] = waiting;
    const isOutOfReach = seeks && first !== undefined && !drawn.includes(first.number);
    if (isOutOfReach) missed.push(first.number);
    waiting = waiting.slice(isOutOfReach ? 1 : 0).filter(({ number }) => !drawn.includes(number));
    const isLast = !seeks || waiting.length === 0;
    if (drawn.length > 0 || (isLast && screens.length === 0)) screens.push(await tab.capture());
  } while (seeks && waiting.length > 0 && screens.length < MAX_SCREENS);

  missed.push(...waiting.map(({ number }) => number));
  if (missed.length > 0)
    leftOut.push(`not on the picture, being off screen or covered: ${missed.join(', ')}`);
  return stack(screens);
}

/** Among a report's pictures, where git ignores it and the next run clears it away. */
export async function savePicture(png: Buffer, out: string): Promise<string> {
  const images = join(out, 'images');
  if (!existsSync(images)) await prepareReportFolder(out);
  const path = join(images, `${hash('sha256', png).slice(0, 8)}-page.png`);
  await writeFile(path, png);
  return path;
}
