import { constants } from 'node:os';
import { UsageError } from '../../report/errors.ts';

type Service = (env: NodeJS.ProcessEnv, stopping: AbortSignal) => Promise<void>;

/** The first signal asks for a stop. A second one ends the process, which loses no job either. */
function stopOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.removeAllListeners(signal);
    process.on(signal, () => {
      if (controller.signal.aborted) process.exit(128 + constants.signals[signal]);
      controller.abort();
    });
  }
  return controller.signal;
}

export async function runService(load: () => Promise<Service>): Promise<void> {
  const stopping = stopOnSignals();
  const service = await load();
  try {
    await service(process.env, stopping);
  } catch (error) {
    // The App lies outside the CLI's bundle, and so has a UsageError class of its own.
    const { name, code, message } = error as UsageError;
    throw name === 'UsageError' ? new UsageError(code, message) : error;
  } finally {
    // Once the error is told, no open port or request in flight may keep the process alive.
    setImmediate(() => process.exit());
  }
}
