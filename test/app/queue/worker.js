// A process to kill. It adds the jobs that it is sent, works, and notes all of it in a file.

import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { openQueue } from '../../../dist/app/queue/open.js';

const [{ settings, policy, diary, jobs }] = await once(process, 'message');
process.on('disconnect', () => process.exit());
const note = (line) => appendFileSync(diary, `${line}\n`);
const queue = await openQueue(settings, pino({ level: 'silent' }), policy);

async function run({ id, work }, { signal, attempt }) {
  note(`started ${id} ${attempt}`);
  await sleep(work.sleepMs ?? 0);
  if (work.isPoison) process.kill(process.pid, 'SIGKILL');
  while (work.awaitsFile && !existsSync(work.awaitsFile)) await sleep(20, null, { signal });
  note(`finished ${id}`);
}

queue.work(
  {
    run,
    giveUp: async (job, reason) => note(`gaveUp ${job.id} ${reason}`),
    cancel: async (job) => note(`cancelled ${job.id}`),
  },
  { quick: 4, heavy: 4 },
);
for (const job of jobs) note(`${await queue.add(job)} ${job.id}`);
