// Run on a small file system: fills it, adds jobs until one is refused, makes room, and reports.

import { rmSync, writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { openQueue } from '../../../dist/app/queue/open.js';

const dataDir = process.argv[2];
const open = () => openQueue({ dataDir }, pino({ level: 'silent' }));
const base = { version: 1, weight: 'heavy', installation: 1, work: { text: 'x'.repeat(3000) } };
const jobOf = (id) => ({ ...base, id, lane: id });
const seen = { stored: 0 };

writeFileSync(`${dataDir}/ballast`, Buffer.alloc(900 * 1024));
let queue = await open();
try {
  while (await queue.add(jobOf(`job${seen.stored}`))) seen.stored++;
} catch (error) {
  seen.code = error.code;
}
const refused = jobOf(`job${seen.stored}`);
seen.trouble = await queue.findTrouble();
await queue.close();

queue = await open();
seen.waitingWhileFull = (await queue.depth()).heavy.waiting;
seen.twins = (await Promise.allSettled([queue.add(refused), queue.add(refused)])).map(
  (outcome) => outcome.status,
);
rmSync(`${dataDir}/ballast`);
seen.troubleWithRoom = await queue.findTrouble();
seen.again = await queue.add(refused);
await queue.close();

queue = await open();
seen.waitingAtLast = (await queue.depth()).heavy.waiting;
await queue.close();
console.log(JSON.stringify(seen));
