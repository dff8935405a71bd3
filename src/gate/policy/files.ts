// The config and rules of one commit, read from git's objects.

import type { Change, Version } from '../../change/change.ts';
import { type ConfigFile, readConfigFile } from '../../config/load.ts';
import { CONFIG_FILES, MISNAMED_CONFIG_FILES } from '../../config/places.ts';
import { type Config, configSchema } from '../../config/schema.ts';
import { FileMistake, type ReadBytes } from '../../config/yaml.ts';
import {
  hasRuleName,
  type OwnRule,
  RULES_FOLDER,
  type Rule,
  readOwnRule,
} from '../../review/rules.ts';
import { knownRuleIds } from './load.ts';

export interface PolicyFiles {
  /** The defaults where there is no config, and undefined where it is invalid. */
  config?: Config;
  configFile?: ConfigFile;
  /** The valid ones. */
  ownRules: OwnRule[];
  mistakes: FileMistake[];
}

/** Git lists one of these as a path only where it is not a folder. */
const FOLDERS = ['.lookgate', RULES_FOLDER];
const NAMED_PATHS = [...CONFIG_FILES, ...MISNAMED_CONFIG_FILES, ...FOLDERS];

const isRuleFile = (path: string): boolean =>
  path.startsWith(`${RULES_FOLDER}/`) && hasRuleName(path);

export function isPolicyFile(path: string): boolean {
  return NAMED_PATHS.includes(path) || isRuleFile(path);
}

export function readerOf(contents: Map<string, Buffer>): ReadBytes {
  return async (path) => {
    const content = contents.get(path);
    if (!content) throw new Error('it is a link, and links are not followed');
    return content;
  };
}

/** `otherRules` are those that the config may name besides the commit's own. */
export async function readPolicyFiles(
  change: Change,
  version: Version,
  otherRules: Rule[],
): Promise<PolicyFiles> {
  const paths = (await change.listFiles(version)).filter(isPolicyFile).sort();
  const read = readerOf(await change.readFiles(version, paths));
  const mistakes = paths
    .filter((path) => FOLDERS.includes(path))
    .map(
      (path) =>
        new FileMistake(
          path,
          undefined,
          `${path} must be a plain folder, not a file, link or submodule.`,
        ),
    );
  const note = (error: unknown): 'invalid' => {
    if (!(error instanceof FileMistake)) throw error;
    mistakes.push(error);
    return 'invalid';
  };

  const ownRules: OwnRule[] = [];
  for (const path of paths.filter(isRuleFile)) {
    const rule = await readOwnRule(read, path, ownRules).catch(note);
    if (rule !== 'invalid') ownRules.push(rule);
  }
  // A rule that cannot be read has no id, and the config is not wrong to name it.
  const rules = [...otherRules, ...ownRules.map(({ data }) => data)];
  const knownRules = mistakes.length === 0 ? knownRuleIds(rules) : undefined;
  const configFile = await readConfigFile((path) => paths.includes(path), read, {
    knownRules,
  }).catch(note);
  if (configFile === 'invalid') return { ownRules, mistakes };
  return { config: configFile?.data ?? configSchema.parse({}), configFile, ownRules, mistakes };
}

export function rulesOf({ ownRules }: PolicyFiles): Rule[] {
  return ownRules.map(({ data }) => data);
}

export function hasRule({ ownRules }: PolicyFiles, id: string): boolean {
  return ownRules.some(({ data }) => data.id === id);
}
