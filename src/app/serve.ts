import { once } from 'node:events';
import type { Probot } from 'probot';
import { VERSION } from '../report/version.ts';
import type { Credentials } from './credentials.ts';
import { type Environment, readText } from './environment.ts';
import { healthRoute } from './http/health.ts';
import { listen, type Route, reply } from './http/server.ts';
import { createSetup } from './http/setup.ts';
import { webhookRoute } from './http/webhook.ts';
import { createLog, logCrashes } from './log.ts';
import { createCatchUp } from './missed.ts';
import { openProbot } from './probot.ts';
import { readProcessSettings } from './process-settings.ts';
import type { Workers } from './queue/queue.ts';
import { repeat } from './repeat.ts';
import { watchForRush } from './rush.ts';
import { openServices, type Services } from './services.ts';
import { localUrl, readSettings } from './settings.ts';
import { startWork, warnOfNoSandbox } from './start-work.ts';
import { openStore } from './store/open.ts';

const homeRoute: Route = async (_request, response, { pathname }) =>
  pathname === '/' && reply(response, 200, 'Lookgate is running.');

async function catchUp(
  services: Services,
  probot: Probot,
  pauseMs: number,
  stopping: AbortSignal,
): Promise<void> {
  const run = createCatchUp({ ...services, octokit: await probot.auth() });
  const onError = (error: unknown): void => {
    services.metrics.countFailure('catch-up');
    services.log.warn({ err: error }, 'Missed deliveries could not be fetched. Trying again soon');
  };
  await repeat({ run, onError, pauseMs }, stopping);
}

/** Takes deliveries and runs jobs, until the signal fires. */
export async function serve(env: Environment, stopping: AbortSignal): Promise<void> {
  const settings = readSettings(env);
  const { logLevel, graceMs, catchUpMs, metricsToken } = readProcessSettings(env);
  const log = createLog(logLevel, env);
  logCrashes(log);
  const listener = await listen(settings.host, settings.port, log);
  const url = localUrl(settings.host, listener.port);
  // With port 0, the address is known only now.
  if (!readText(env, 'LOOKGATE_PUBLIC_URL')) settings.publicUrl = url;
  const services = await openServices(settings, log);

  const rush = watchForRush();
  let probot: Probot | undefined;
  let workers: Workers | undefined;
  async function begin(credentials: Credentials): Promise<void> {
    probot = await openProbot(credentials, settings.apiUrl, log);
    if (stopping.aborted) return;
    workers = startWork(services, probot, stopping, rush);
    void catchUp(services, probot, catchUpMs, stopping);
  }

  const routes: Route[] = [
    webhookRoute({ ...services, getProbot: () => probot, onDelivery: rush.noteDelivery }),
    healthRoute(services, { metricsToken, stopping, isRegistered: () => probot !== undefined }),
    (request, response) => services.store.serve(request, response),
  ];
  if (settings.credentials) {
    await begin(settings.credentials);
  } else {
    const setup = createSetup(settings, log, async (credentials) => {
      settings.credentials = credentials;
      // Links are signed with a key that derives from the App's.
      services.store = await openStore(settings, log);
      await begin(credentials);
    });
    routes.push(setup.route);
    // Apart from the log, which is often sent elsewhere and read by more people.
    process.stderr.write(`To register the GitHub App, open ${setup.link}\n`);
  }
  listener.answerWith([...routes, homeRoute]);
  const { publicUrl, concurrency, dataDir } = settings;
  log.info({ url, publicUrl, concurrency, dataDir, version: VERSION }, 'Listening');
  void warnOfNoSandbox(services);

  if (!stopping.aborted) await once(stopping, 'abort');
  log.info({ graceMs }, 'Stopping');
  // Deliveries are still stored while the running jobs end.
  await workers?.stop(graceMs);
  await listener.close();
  await services.queue.close();
  log.info('Stopped');
}
