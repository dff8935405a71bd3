import { once } from 'node:events';
import { VERSION } from '../report/version.ts';
import { badSetting, type Environment } from './environment.ts';
import { healthRoute } from './http/health.ts';
import { listen } from './http/server.ts';
import { createLog, logCrashes } from './log.ts';
import { openProbot } from './probot.ts';
import { readProcessSettings } from './process-settings.ts';
import { openServices } from './services.ts';
import { localUrl, readSettings } from './settings.ts';
import { startWork, warnOfNoSandbox } from './start-work.ts';

/** Runs the jobs of a queue in Redis, until the signal fires. */
export async function work(env: Environment, stopping: AbortSignal): Promise<void> {
  const settings = readSettings(env);
  const { logLevel, graceMs, workerPort, metricsToken } = readProcessSettings(env);
  if (!settings.redisUrl) {
    throw badSetting(
      'REDIS_URL',
      'is not set. Give the server and its workers the same one, or run lookgate serve alone.',
    );
  }
  if (!settings.credentials) {
    throw badSetting(
      'APP_ID',
      "is not set. Register the App with lookgate serve, then set APP_ID, PRIVATE_KEY and WEBHOOK_SECRET, or copy credentials.json from the server's data folder.",
    );
  }
  const log = createLog(logLevel, env);
  logCrashes(log);
  const listener = await listen(settings.host, workerPort, log);
  const services = await openServices(settings, log);
  const probot = await openProbot(settings.credentials, settings.apiUrl, log);
  const workers = startWork(services, probot, stopping);
  listener.answerWith([
    healthRoute(services, { metricsToken, stopping, isRegistered: () => true }),
  ]);
  const url = localUrl(settings.host, listener.port);
  log.info({ url, concurrency: settings.concurrency, version: VERSION }, 'Listening');
  void warnOfNoSandbox(services);

  if (!stopping.aborted) await once(stopping, 'abort');
  log.info({ graceMs }, 'Stopping');
  await workers.stop(graceMs);
  await listener.close();
  await services.queue.close();
  log.info('Stopped');
}
