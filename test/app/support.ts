import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFailed, onTestFinished, vi } from 'vitest';
import { startGitHub } from '../github/fake/index.ts';
import { freePort } from '../support/ports.ts';
import { AppProcess, appEnvironment, WEBHOOK_PATH } from './processes.ts';
import { REVIEW_ONLY } from './projects.ts';

export { REVIEW_ONLY };

/** Resolves to the first truthy value that `read` gives. */
export const until = (read, timeout = 90_000) => vi.waitUntil(read, { timeout, interval: 100 });

/**
 * A fake GitHub with the App installed on the private acme/shop, and the App's settings. Nothing
 * runs until `server.start()`. With `app: false`, no App is registered yet.
 */
export async function prepareApp({ files = REVIEW_ONLY, env: extra = {}, app = true } = {}) {
  const hub = await startGitHub({ files, app, private: true });
  const dataDir = realpathSync(mkdtempSync(join(tmpdir(), 'app-data-')));
  const env = { ...appEnvironment(hub, dataDir), ...extra };
  const server = new AppProcess('serve', await freePort(), env);
  env.LOOKGATE_PUBLIC_URL ??= server.url;
  if (app) hub.app().hookUrl = server.url + WEBHOOK_PATH;

  const processes = [server];
  onTestFailed(() => console.error(processes.map(({ log }) => log).join('\n')));
  onTestFinished(async () => {
    await Promise.all(processes.map((each) => each.kill()));
    await hub.close();
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
    expect(hub.violations).toEqual([]);
  });

  const check = (sha) => hub.checks(sha).at(-1);
  return {
    hub,
    env,
    dataDir,
    server,
    async startWorker(own = {}) {
      const worker = new AppProcess('worker', await freePort(), { ...env, ...own });
      processes.push(worker);
      await worker.start();
      return worker;
    },
    /** Pushes, opens a pull request and delivers that. */
    async openPull(change, { branch = 'feature', fork = false } = {}) {
      const head = hub.push(branch, change, { fork });
      const pull = hub.openPull({ branch, fork });
      return { head, pull, delivery: await hub.deliver('pull_request', hub.pullEvent(pull)) };
    },
    /** Keeps the next such request unanswered, so that a test can act in mid-job. */
    hold(request) {
      const held = { isReached: false, release: () => {} };
      hub.before(request, () => {
        held.isReached = true;
        return new Promise((resolve) => {
          held.release = resolve;
        });
      });
      return { reached: () => until(() => held.isReached), release: () => held.release() };
    },
    /** The newest check of a commit. */
    check,
    completed: (sha) => until(() => check(sha)?.status === 'completed' && check(sha)),
    /** Waits until no job is left. One job adds the next as it ends, so it takes two looks. */
    idle: () => until(async () => (await server.depth()) + (await server.depth()) === 0),
    summaries: (pull) => hub.comments(pull).filter(({ body }) => body.includes('lookgate:summary')),
  };
}

/** The same, with the real `lookgate serve` running. */
export async function startApp(options?: Parameters<typeof prepareApp>[0]) {
  const app = await prepareApp(options);
  await app.server.start();
  return app;
}
