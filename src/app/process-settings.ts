import { badSetting, type Environment, readText, readWhole } from './environment.ts';

/** What concerns one process, and no job. */
interface ProcessSettings {
  logLevel: string;
  /** How long a stop waits for running jobs. */
  graceMs: number;
  /** Between two searches for missed deliveries. */
  catchUpMs: number;
  /** Not `PORT`, so that a server and its workers can share one environment and one machine. */
  workerPort: number;
  metricsToken?: string;
}

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal'];

export function readProcessSettings(env: Environment): ProcessSettings {
  const logLevel = readText(env, 'LOG_LEVEL') ?? 'info';
  if (!LOG_LEVELS.includes(logLevel)) {
    throw badSetting('LOG_LEVEL', `is "${logLevel}". Give one of ${LOG_LEVELS.join(', ')}.`);
  }
  return {
    logLevel,
    graceMs: (readWhole(env, 'LOOKGATE_GRACE_SECONDS', 0, 86_400) ?? 20) * 1000,
    catchUpMs: (readWhole(env, 'LOOKGATE_CATCH_UP_SECONDS', 1, 86_400) ?? 60) * 1000,
    workerPort: readWhole(env, 'LOOKGATE_WORKER_PORT', 0, 65_535) ?? 0,
    metricsToken: readText(env, 'LOOKGATE_METRICS_TOKEN'),
  };
}
