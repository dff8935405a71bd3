import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { benchMeasure } from './posters/measure.js';
import { benchMemory } from './posters/memory.js';
import { benchSpeed } from './posters/speed.js';
import { benchTruth } from './posters/truth.js';

const PARTS = { speed: benchSpeed, measure: benchMeasure, memory: benchMemory, truth: benchTruth };

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

function parts(text) {
  const names = text.split(',');
  if (names.every((name) => Object.hasOwn(PARTS, name))) return names;
  throw new InvalidArgumentError(`Choose from ${Object.keys(PARTS).join(', ')}.`);
}

const options = new Command('bench:posters')
  .description('Measures the speed, memory and truthfulness of posters against their targets.')
  .option('--only <parts>', 'comma-separated', parts, Object.keys(PARTS))
  .option('--batch <count>', 'posters in the timed batch', count, 100)
  .option('--rounds <count>', 'times that each side draws the batch', count, 3)
  .option('--requests <count>', 'timed measure requests of each kind', count, 100)
  .option('--photos <count>', 'posters with a photograph', count, 500)
  .option('--specs <count>', 'mixed-script specs to judge', count, 300)
  .option('--seed <number>', 'of the specs', count, 1)
  .option('--keep <dir>', 'keep the specs and pictures in this folder, outside any repository')
  .parse()
  .opts();

const root = options.keep ? resolve(options.keep) : await mkdtemp(join(tmpdir(), 'posters-'));
for (const name of options.only) {
  console.log(`\n${name}`);
  const folder = join(root, name);
  await mkdir(folder, { recursive: true });
  const isMet = await PARTS[name](folder, options).catch((error) => console.error(error));
  console.log(`  ${isMet ? 'met' : 'NOT MET'}`);
  if (!isMet) process.exitCode = 1;
}
if (!options.keep) await rm(root, { recursive: true });
