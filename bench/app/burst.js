import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { count, progress } from '../lib/results.js';
import { mixDeliveries, preparePulls } from './pulls.js';
import { onStage, support } from './stage.js';

const TARGET_MS = 200;
const POLL_MS = 250;
/** Long enough for a resumed job or a redelivery to show. */
const QUIET_MS = 5000;

const isDone = (pull) => pull.check?.status === 'completed';

/** Kills the server and, with Redis, one of the workers. `meanwhile` runs while they are down. */
async function killAndRestart(stage, meanwhile) {
  const { server, workers } = stage;
  const victims = [server, ...workers.filter((_, index) => index === stage.kills % workers.length)];
  progress(`Kill ${++stage.kills}`);
  await Promise.all(victims.map((victim) => victim.kill()));
  await meanwhile?.();
  await Promise.all(victims.map((victim) => victim.start()));
}

/** The first kill comes half way through. The App alone must fetch what it missed. */
async function sendBurst(stage, deliveries, { connections, kills }) {
  const { hub } = stage;
  const requests = deliveries.map((delivery) => support.signedRequest(hub.app(), delivery));
  const workerData = { url: hub.app().hookUrl, requests, connections };
  const sender = new Worker(new URL('sender.js', import.meta.url), { workerData });
  const answers = [];
  let restart;
  sender.on('message', (answer) => {
    hub.recordAttempt(deliveries[answer.index], answer.code, answer.ms);
    if (answers.push(answer) === deliveries.length >> 1 && kills > 0)
      restart = killAndRestart(stage);
  });
  await once(sender, 'exit');
  await restart;
  return answers;
}

/** Kills come evenly over the work. Each comes with a push that is missed, and every other with one
 * that takes the place of a running job. */
async function killWhileWorking(stage, pulls, kills, isLate) {
  const first = stage.kills;
  while (stage.kills < kills && !isLate()) {
    const due = Math.floor((pulls.length * (stage.kills - first + 1)) / (kills - first + 2));
    const running = pulls.find((pull) => pull.check?.status === 'in_progress');
    const isDue = count(pulls, isDone) >= due && (running || pulls.every(isDone));
    if (!isDue) {
      await sleep(POLL_MS / 5);
      continue;
    }
    const push = (pull) => pull && stage.hub.redeliver(pull.push());
    if (stage.kills % 2 === 0) await push(running);
    await killAndRestart(stage, () => push(pulls.filter(isDone).at(stage.kills % due)));
  }
}

async function settle({ server }, pulls, isLate) {
  let busyAt = performance.now();
  while (performance.now() - busyAt < QUIET_MS && !isLate()) {
    if (!pulls.every(isDone) || (await server.depth()) > 0) busyAt = performance.now();
    await sleep(POLL_MS);
  }
  return busyAt;
}

function measureAnswers(queue, answers, seconds, { connections }) {
  const times = answers.filter(({ code }) => code >= 200 && code < 300).map(({ ms }) => ms);
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(share * times.length) - 1];
  const unanswered = count(answers, ({ code }) => code === 0);
  const slowByTenth = Array(10).fill(0);
  for (const { index, code, ms } of answers)
    if (code > 0 && ms >= TARGET_MS) slowByTenth[Math.floor((10 * index) / answers.length)]++;
  const refused = answers.length - times.length - unanswered;
  return {
    title: `Acknowledgement, ${queue}`,
    figure: `p99 ${at(0.99).toFixed(0)} ms (median ${at(0.5).toFixed(0)}, most ${at(1).toFixed(0)})`,
    target: `under ${TARGET_MS} ms, and unanswered only if in flight at the kill`,
    met: at(0.99) < TARGET_MS && refused === 0 && unanswered <= connections,
    details: [
      `${answers.length} deliveries, ${connections} at once, in ${seconds.toFixed(1)} s with the restart`,
      `${times.length} acknowledged, ${unanswered} unanswered, ${refused} refused`,
      `Over the target, in each tenth of the burst: ${slowByTenth.join(' ')}`,
    ],
  };
}

function measureResults(queue, stage, { pulls, repositories }, seconds, options) {
  const wrong = pulls.map((pull) => [pull.name, pull.findFaults()]).filter(([, all]) => all.length);
  const checks = repositories.flatMap((repository) => repository.checks());
  const pending = count(checks, ({ status }) => status !== 'completed');
  const cancelled = count(checks, ({ conclusion }) => conclusion === 'cancelled');
  const installations = new Set(pulls.map(({ repository }) => repository.installationId)).size;
  const { violations } = stage.hub;
  return {
    title: `Results, ${queue}`,
    figure: `${pulls.length - wrong.length} of ${pulls.length} pull requests right, ${pending} checks pending`,
    target: `all and none, after ${options.kills} kills`,
    met: wrong.length + pending + violations.length === 0 && stage.kills === options.kills,
    details: [
      `${installations} installations, ${count(pulls, ({ hasPage }) => hasPage)} pull requests with a page`,
      `${stage.kills} kills, ${checks.length} checks (${cancelled} cancelled), ${seconds.toFixed(0)} s in all`,
      ...wrong.map(([name, faults]) => `${name}: ${faults.join('; ')}`),
      ...new Set(violations),
    ],
  };
}

export function benchBurst(queue, options) {
  return onStage({ name: queue, queue, logs: options.logs }, async (parts) => {
    const stage = { ...parts, kills: 0 };
    progress(`Preparing pull requests for the ${queue} queue`);
    const work = preparePulls(stage.hub, options);
    const deliveries = mixDeliveries(work.pulls, options.deliveries);

    const start = performance.now();
    const secondsAt = (time) => (time - start) / 1000;
    const isLate = () => secondsAt(performance.now()) > options.minutes * 60;
    const answers = await sendBurst(stage, deliveries, options);
    const acknowledgement = measureAnswers(queue, answers, secondsAt(performance.now()), options);
    await killWhileWorking(stage, work.pulls, options.kills, isLate);
    const end = await settle(stage, work.pulls, isLate);
    return [acknowledgement, measureResults(queue, stage, work, secondsAt(end), options)];
  });
}
