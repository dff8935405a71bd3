import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { poster } from '../../dist/index.js';
import { PAGES_AT_ONCE } from '../../dist/poster/studio.js';
import { launchPlainBrowser } from '../lib/plain-browser.js';
import { median, millisecondsOf } from '../lib/timing.js';
import { RIVALS } from './rivals.js';
import { headOf, scenesOf } from './scene.js';
import { everydaySpecs, writeSpecs } from './specs.js';

const TARGET = 2;

function drawAll(scenes, prefix, draw) {
  const jobs = scenes.map((scene, index) => async () => {
    await writeFile(`${prefix}-${index}.png`, await draw(scene));
  });
  return new PQueue({ concurrency: PAGES_AT_ONCE }).addAll(jobs);
}

async function pagePerPoster(scenes, folder) {
  const browser = await launchPlainBrowser();
  await drawAll(scenes, join(folder, 'playwright'), async (scene) => {
    const page = await browser.newPage({ viewport: { width: scene.width, height: scene.height } });
    await page.setContent(headOf(scene) + scene.body);
    return page.screenshot().finally(() => page.close());
  }).finally(() => browser.close());
}

export async function benchSpeed(folder, { batch, rounds, seed }) {
  const specs = await writeSpecs(folder, await everydaySpecs(folder, batch, seed));
  const render = () => poster({ specs, cwd: folder, out: 'out' });
  const { posters } = await render();
  const undrawn = posters.find(({ image }) => !image);
  if (undrawn) throw new Error(`${undrawn.path} was not drawn: ${undrawn.reason}`);
  const scenes = await scenesOf(posters, folder);
  const show = (name, times) => {
    const each = times.map((ms) => (ms / batch).toFixed(0)).join(', ');
    console.log(`  ${name}: ${(median(times) / batch).toFixed(1)} ms a poster (${each})`);
  };

  const [ours, plain] = [[], []];
  for (let round = 0; round < rounds; round++) {
    ours.push(await millisecondsOf(render));
    plain.push(await millisecondsOf(() => pagePerPoster(scenes, folder)));
  }
  show('Lookgate, fitted, rendered and checked', ours);
  show('a new Playwright page, rendered', plain);
  for (const [name, load] of Object.entries(RIVALS)) {
    try {
      const draw = await load();
      const times = [];
      while (times.length < rounds)
        times.push(await millisecondsOf(() => drawAll(scenes, join(folder, name), draw)));
      show(`${name}, the texts alone`, times);
    } catch (error) {
      const cause = error.message.split('\n')[0];
      console.log(`  ${name}: not run (${cause}). Run npm install --prefix bench/posters`);
    }
  }
  const ratio = median(plain) / median(ours);
  console.log(`  ${batch} posters: ${ratio.toFixed(2)} times as fast (target: ${TARGET})`);
  return ratio >= TARGET;
}
