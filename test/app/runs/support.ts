import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import type { Job } from '../../../src/app/jobs.ts';
import { createMetrics } from '../../../src/app/metrics.ts';
import { openProbot } from '../../../src/app/probot.ts';
import { openQueue } from '../../../src/app/queue/open.ts';
import { jobOfDelivery } from '../../../src/app/runs/events.ts';
import { createHandlers } from '../../../src/app/runs/handlers.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { openStore } from '../../../src/app/store/open.ts';
import { startGitHub } from '../../github/fake/index.ts';
import { appEnvironment } from '../processes.ts';
import { REVIEW_ONLY } from '../support.ts';

export const BROKEN = { 'cart.js': 'export const total = 1;\ndebugger;\n' };
export const CLEAN = { 'cart.js': 'export const total = 1;\n' };

/** The real handlers and services, where the test says when each job runs. */
export async function startHandlers({ files = REVIEW_ONLY, env = {} } = {}) {
  const hub = await startGitHub({ files, app: true, private: true });
  const dataDir = realpathSync(mkdtempSync(join(tmpdir(), 'app-runs-')));
  const settings = readSettings({ ...appEnvironment(hub, dataDir), ...env });
  const lines: string[] = [];
  const log = pino({}, { write: (line) => lines.push(line) });
  const stored = await openQueue(settings, log);
  onTestFinished(async () => {
    await stored.close();
    await hub.close();
    rmSync(dataDir, { recursive: true, force: true });
    expect(hub.violations).toEqual([]);
    for (const { secret } of hub.mintedTokens()) expect(lines.join()).not.toContain(secret);
  });

  const waiting: Job[] = [];
  async function add(job: Job) {
    const state = await stored.add(job);
    if (state === 'stored') waiting.push(job);
    return state;
  }
  const handlers = createHandlers({
    settings,
    log,
    queue: { ...stored, add },
    probot: await openProbot(settings.credentials, settings.apiUrl, log),
    store: await openStore(settings, log),
    metrics: createMetrics(),
  });

  let deliveries = 0;
  const jobOf = (event, payload) => jobOfDelivery({ id: `id-${++deliveries}`, event, payload });
  const run = (job, signal = new AbortController().signal) =>
    handlers.run(job, { signal, attempt: 1 });
  async function drain() {
    while (waiting.length > 0) await run(waiting.shift());
  }
  return {
    hub,
    dataDir,
    handlers,
    waiting,
    lines,
    jobOf,
    run,
    drain,
    /** Runs a delivery's job, and all that follow. */
    async deliver(event, payload) {
      await run(jobOf(event, payload));
      await drain();
    },
    /** Opens a pull request. Its gate job has not run yet. */
    async open(change, { branch = 'feature', fork = false } = {}) {
      const head = hub.push(branch, change, { fork });
      const pull = hub.openPull({ branch, fork });
      await run(jobOf('pull_request', hub.pullEvent(pull)));
      return { head, pull, gate: waiting.pop() };
    },
    states: (sha) => hub.checks(sha).map(({ status, conclusion }) => conclusion ?? status),
  };
}
