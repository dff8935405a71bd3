import { loadConfig } from '../../config/load.ts';
import type { Config } from '../../config/schema.ts';

/**
 * The config in force, with the base's own way to run and enter its app. Undefined where the base
 * says nothing of that, or nothing valid.
 */
export async function loadBaseConfig(folder: string, config: Config): Promise<Config | undefined> {
  const own = await loadConfig(folder).catch(() => undefined);
  if (!own || own.app === 'off' || !(own.app ?? own.setup)) return undefined;
  return { ...config, app: own.app, setup: own.setup ?? config.setup };
}
