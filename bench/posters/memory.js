import { link, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execaNode } from 'execa';
import sharp from 'sharp';
import { CLI } from '../lib/cli.js';
import { proportionalBytesOfTree } from '../lib/process-tree.js';
import { everydaySpecs, writeSpecs } from './specs.js';

const TARGET_BYTES = 1e9;
const SAMPLE_MS = 200;
const DISTINCT_PHOTOS = 4;

/** Enlarged noise, which has about the detail and the file size of a photograph. */
async function writePhoto(file, number) {
  const noise = { type: 'gaussian', mean: 90 + number * 25, sigma: 40 };
  const create = { width: 1000, height: 750, channels: 3, background: 'grey', noise };
  await sharp(await sharp({ create }).png().toBuffer())
    .resize(4000, 3000)
    .withMetadata({ orientation: number % 2 ? 6 : 1 })
    .jpeg({ quality: 85 })
    .toFile(file);
}

export async function benchMemory(folder, { photos, seed }) {
  const specs = await everydaySpecs(folder, photos, seed);
  const photoOf = (number) => join(folder, `${number}.jpg`);
  for (const [number, spec] of specs.entries()) {
    await rm(photoOf(number), { force: true });
    if (number < DISTINCT_PHOTOS) await writePhoto(photoOf(number), number);
    else await link(photoOf(number % DISTINCT_PHOTOS), photoOf(number));
    spec.elements.unshift({ type: 'image', source: `${number}.jpg` });
  }
  const names = await writeSpecs(folder, specs);
  await rm(join(folder, 'out'), { recursive: true, force: true });
  const run = execaNode(CLI, ['poster', ...names, '--out', 'out'], { cwd: folder, reject: false });
  let peak = { bytes: 0, processes: 0 };
  const sampler = setInterval(() => {
    const now = proportionalBytesOfTree(run.pid);
    if (now.bytes > peak.bytes) peak = now;
  }, SAMPLE_MS);
  const { durationMs, stderr } = await run;
  clearInterval(sampler);
  const report = await readFile(join(folder, 'out/report.json'), 'utf8').catch(() => {
    throw new Error(`The run wrote no report: ${stderr}`);
  });
  if (peak.processes < 2) throw new Error("The browser's memory was not seen. This needs Linux.");
  const drawn = JSON.parse(report).posters.filter(({ image }) => image).length;
  console.log(
    `  ${drawn} of ${photos} drawn in ${(durationMs / 1000).toFixed(0)} s, with a peak of`,
    `${(peak.bytes / 1e6).toFixed(0)} MB in ${peak.processes} processes (target: under ${TARGET_BYTES / 1e6})`,
  );
  return drawn === photos && peak.bytes < TARGET_BYTES;
}
