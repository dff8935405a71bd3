// The operator pays for the model and owns the machine, so a repository's config has limits.

import { type Meter, type ModelConfig, modelSchema } from '../../config/model.ts';
import type { Config } from '../../config/schema.ts';
import type { Context } from './context.ts';

const COUNTER_KEPT_MS = 62 * 24 * 60 * 60 * 1000;
const MAX_CONCURRENCY = 10;
const MAX_TIMEOUT_SECONDS = 600;
/** A slow model must not hold a worker for longer. */
const MAX_RUN_SECONDS = 1800;

export const NO_COMMAND =
  'the App runs no model.command, and its operator has set no model, so prose rules did not run';

function meterOf({ settings, queue, metrics, place, signal }: Context): Meter {
  const add = (tokens: number): Promise<number> => {
    const month = new Date().toISOString().slice(0, 7);
    return queue.count(`model/${place.installation}/${month}`, tokens, COUNTER_KEPT_MS);
  };
  return {
    signal,
    async findRefusal() {
      if ((await add(0)) < settings.modelTokens) return undefined;
      return `This installation's model budget for the month (${settings.modelTokens} tokens) is spent. Ask the App's operator to raise it.`;
    },
    async count(tokens) {
      // The count is the endpoint's claim.
      const amount = Math.max(0, Math.round(tokens));
      metrics.countTokens(amount);
      await add(amount);
    },
  };
}

/** The config for the host. It names no command or variable, and its calls are counted. */
export function restrictModel(context: Context): (config: Config) => Config {
  return (config) => {
    const asked = config.model ?? modelSchema.parse({});
    const seconds = Math.min(asked.budget.seconds ?? MAX_RUN_SECONDS, MAX_RUN_SECONDS);
    const model: ModelConfig = {
      ...asked,
      command: undefined,
      env: [],
      concurrency: Math.min(asked.concurrency, MAX_CONCURRENCY),
      timeout: Math.min(asked.timeout, MAX_TIMEOUT_SECONDS),
      budget: { ...asked.budget, seconds },
      meter: meterOf(context),
    };
    return { ...config, model };
  };
}
