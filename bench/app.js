// Loads and kills the real App beside a fake GitHub, and measures what one run costs.
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import { benchBurst } from './app/burst.js';
import { benchCost } from './app/cost.js';
import { printMeasure } from './lib/results.js';

function whole(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const choice = (flags, about, choices) =>
  new Option(flags, about).choices(choices).default(choices);

const options = program
  .addOption(choice('--only <parts...>', 'the parts to run', ['burst', 'cost']))
  .addOption(choice('--queue <queues...>', 'the queues to load', ['embedded', 'redis']))
  .option('--deliveries <count>', 'in the burst, ten to a pull request', whole, 1000)
  .option('--installations <count>', 'each has one repository', whole, 10)
  .option('--pages <count>', 'pull requests that change a page (default: one in 25)', whole)
  .option('--connections <count>', 'deliveries in flight at once', whole, 20)
  .option('--kills <count>', 'times that SIGKILL is sent', whole, 10)
  .option('--minutes <count>', 'how long a queue may take to empty', whole, 20)
  .option('--runs <count>', 'runs of each kind whose cost is measured', whole, 3)
  .option('--repository <dir>', 'also measure the cost of its last commit', (dir) => resolve(dir))
  .option('--logs <dir>', "keep the App's logs here")
  .parse()
  .opts();

function report(measure) {
  printMeasure(measure);
  if (!measure.met) process.exitCode = 1;
}

if (options.only.includes('burst'))
  for (const queue of options.queue) (await benchBurst(queue, options)).forEach(report);
if (options.only.includes('cost')) for await (const cost of benchCost(options)) report(cost);
