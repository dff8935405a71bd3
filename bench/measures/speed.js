import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaNode } from 'execa';
import { restyle } from '../cases/sb-admin-2/restyle.js';
import { checkAfresh, countCheckedPages } from '../lib/cli.js';
import { describeFailures, newFindings, progress } from '../lib/results.js';
import { listPages } from '../lib/sites.js';
import { median, seconds } from '../lib/timing.js';

const BARE_LOOP = fileURLToPath(new URL('../lib/bare-loop.js', import.meta.url));
const ROUNDS = 3;
const TARGET_RATIO = 2;

const describeTimes = (times) => `${seconds(median(times))} (${times.map(seconds).join(', ')})`;

function countChangedPages(report) {
  const changes = newFindings(report).filter(({ rule }) => rule === 'visual-change');
  return new Set(changes.flatMap(({ views }) => views.map(({ route }) => route))).size;
}

export async function speed(context) {
  const site = context.sites.find(({ name }) => name === 'sb-admin-2');
  if (!site) return undefined;
  const { root, prepare } = await context.repositoryOf(site);
  await prepare(restyle);
  const pages = (await listPages(site, root)).length;

  const gate = [];
  const bare = [];
  const reports = [];
  // Interleaved, so that other load on the machine slows both alike.
  for (let round = 1; round <= ROUNDS; round++) {
    const loop = await execaNode(BARE_LOOP, [join(context.sitesFolder, site.folder), root]);
    const { report, ms } = await checkAfresh(context, root, join(context.out, 'speed'));
    progress(`speed: round ${round}: gate ${seconds(ms)}, bare loop ${seconds(loop.durationMs)}`);
    bare.push(loop.durationMs);
    gate.push(ms);
    reports.push(report);
  }

  const ratio = median(gate) / median(bare);
  const checked = Math.min(...reports.map(countCheckedPages));
  const changed = Math.min(...reports.map(countChangedPages));
  return {
    title: `A stylesheet change on the ${pages} pages of ${site.name}`,
    figure: `${ratio.toFixed(2)} times as long as a bare loop`,
    target: 'at most twice as long',
    // A run that left pages out would be fast for the wrong reason.
    met: ratio <= TARGET_RATIO && checked === pages,
    details: [
      `lookgate check: ${describeTimes(gate)}`,
      `bare loop: ${describeTimes(bare)}`,
      `${checked} pages checked, ${changed} with a visual change`,
      `verdicts: ${reports.map(({ verdict }) => verdict).join(', ')}`,
      ...reports.flatMap(describeFailures),
    ],
  };
}
