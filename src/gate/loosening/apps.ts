// Pairs the apps of two configs, so that their keys can be compared one by one.

import type { AppConfig } from '../../config/app.ts';
import { appConfigsOf, type Config } from '../../config/schema.ts';
import { changedKeys, isSame } from '../policy/differences.ts';

export interface AppEdit {
  name: string;
  /** With the top-level keys that the app inherits. */
  before: AppConfig;
  after: AppConfig;
  /** Those of its own keys whose edit has an effect. */
  keys: (keyof AppConfig)[];
  /** Where it is written, below `app`. */
  at: number[];
}

const nameOf = ({ name, root }: AppConfig): string => name ?? root ?? '.';

function ownKeysOf({ app }: Config): AppConfig[] {
  return app === 'off' ? [] : [app ?? {}].flat();
}

/** Undefined where an app is gone, or the apps cannot be told apart. A further app loosens nothing. */
export function findAppEdits(oldConfig: Config, newConfig: Config): AppEdit[] | undefined {
  const [oldApps, newApps] = [appConfigsOf(oldConfig), appConfigsOf(newConfig)];
  const [oldNames, newNames] = [oldApps.map(nameOf), newApps.map(nameOf)];
  if ([oldNames, newNames].some((names) => new Set(names).size < names.length)) return undefined;
  // What is detected may be several apps, and a list would pick from them.
  const isDetected = ({ app }: Config): boolean => !Array.isArray(app);
  if (
    oldApps.length === 0 ||
    (isDetected(oldConfig) && !isDetected(newConfig) && !oldApps[0]?.root)
  )
    return undefined;

  const edits: AppEdit[] = [];
  for (const [oldIndex, before] of oldApps.entries()) {
    const name = nameOf(before);
    const index = newNames.indexOf(name);
    const after = newApps[index];
    if (!after) return undefined;
    const edited = changedKeys(
      ownKeysOf(oldConfig)[oldIndex] ?? {},
      ownKeysOf(newConfig)[index] ?? {},
    );
    const keys = edited.filter((key) => !isSame(before[key], after[key]));
    edits.push({ name, before, after, keys, at: Array.isArray(newConfig.app) ? [index] : [] });
  }
  return edits;
}
