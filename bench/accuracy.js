import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { createRepository } from './lib/repository.js';
import { printMeasure } from './lib/results.js';
import { chooseSites } from './lib/sites.js';
import { act } from './measures/act.js';
import { faults } from './measures/faults.js';
import { harmless } from './measures/harmless.js';
import { precision } from './measures/precision.js';
import { selection } from './measures/selection.js';
import { stability } from './measures/stability.js';

const MEASURES = { act, faults, harmless, precision, selection, stability };

const toPath = (path) => resolve(path);

const program = new Command('bench:accuracy')
  .description('Measures how often Lookgate is right. Exits with 1 when a target is not met.')
  .option('--sites <dir>', 'the folder that holds the unpacked corpus sites', toPath)
  .option('--act <dir>', 'the web root of the W3C ACT test cases', toPath)
  .option('--only <measures>', 'comma-separated', Object.keys(MEASURES).join(','))
  .option('--site <names>', 'only these sites, comma-separated')
  .option('--case <regex>', 'only the faults and harmless changes whose site/name matches', '.')
  .option('--runs <n>', 'runs of the stability measure', Number, 20)
  .option('--keep <dir>', 'keep every report and picture in this folder', toPath)
  .parse();
const options = program.opts();

const chosen = options.only.split(',');
for (const name of chosen) {
  if (!Object.hasOwn(MEASURES, name)) program.error(`No measure is called ${name}.`);
  const folder = name === 'act' ? 'act' : 'sites';
  if (!options[folder]) program.error(`The measure ${name} needs --${folder}.`);
}
if (!Number.isInteger(options.runs) || options.runs < 1) {
  program.error('--runs takes a positive whole number.');
}

function createContext(scratch) {
  const repositories = new Map();
  return {
    sites: chooseSites(options.site),
    sitesFolder: options.sites,
    act: options.act,
    pattern: new RegExp(options.case),
    runs: options.runs,
    keep: options.keep,
    scratch,
    out: options.keep ?? join(scratch, 'out'),
    repositoryOf(site) {
      if (!repositories.has(site)) {
        repositories.set(site, createRepository(site, options.sites, join(scratch, site.name)));
      }
      return repositories.get(site);
    },
  };
}

const scratch = await mkdtemp(join(tmpdir(), 'lookgate-bench-'));
try {
  const context = createContext(scratch);
  for (const name of chosen) {
    const result = await MEASURES[name](context);
    if (!result) {
      console.log(`\n${name}: not run, since --site and --case leave it nothing to measure`);
      continue;
    }
    printMeasure(result);
    if (!result.met) process.exitCode = 1;
  }
} finally {
  await rm(scratch, { recursive: true, force: true });
}
