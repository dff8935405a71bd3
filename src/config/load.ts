import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, CONFIG_FILES, MISNAMED_CONFIG_FILES } from './places.ts';
import { type Format, type Problem, suggest } from './problems.ts';
import { type Config, configSchema } from './schema.ts';
import {
  FileMistake,
  parseYaml,
  type ReadBytes,
  readFrom,
  readText,
  type YamlFile,
} from './yaml.ts';

export interface ConfigOptions {
  /** When given, `rules` and `allow` may name only these ids. */
  knownRules?: string[];
}

const CONFIG_FORMAT: Format<typeof configSchema> = { name: 'the config', schema: configSchema };

const GUIDELINE_PATH = /\.mdc?$|\.cursorrules$/;

function findUnknownRules(config: Config, knownRules: string[]): Problem[] {
  const uses = [
    ...Object.keys(config.rules).map((id) => ({ id, path: ['rules', id] })),
    ...config.allow.map((entry, index) => ({ id: entry.rule, path: ['allow', index, 'rule'] })),
  ];
  return uses
    .filter(({ id }) => !knownRules.includes(id) && !GUIDELINE_PATH.test(id))
    .filter(({ id }) => !config.steps.some((step) => step.id === id))
    .map(({ id, path }) => ({ path, message: `unknown rule "${id}".${suggest(id, knownRules)}` }));
}

function parseConfigFile(text: string, fileName: string, options: ConfigOptions): YamlFile<Config> {
  const file = parseYaml(text, fileName, CONFIG_FORMAT);
  const unknown = options.knownRules ? findUnknownRules(file.data, options.knownRules) : [];
  if (unknown.length > 0) throw file.errorFor(unknown);
  return file;
}

/** Throws a UsageError that names the file, the line and the remedy of the first mistake. */
export function parseConfig(text: string, fileName: string, options: ConfigOptions = {}): Config {
  return parseConfigFile(text, fileName, options).data;
}

export interface ConfigFile extends YamlFile<Config> {
  path: string;
}

/** The config among a project's files. Undefined where it has none. */
export async function readConfigFile(
  exists: (fileName: string) => boolean,
  read: ReadBytes,
  options: ConfigOptions,
): Promise<ConfigFile | undefined> {
  const [path, rival] = CONFIG_FILES.filter(exists);
  if (!path) {
    const stray = MISNAMED_CONFIG_FILES.find(exists);
    if (!stray) return undefined;
    throw new FileMistake(stray, undefined, `${stray} is not read. Rename it to ${CONFIG_FILE}.`);
  }
  if (rival) throw new FileMistake(rival, undefined, `Both ${path} and ${rival} exist. Keep one.`);
  return { ...parseConfigFile(await readText(read, path), path, options), path };
}

/** The config of the repository at `root`, or the defaults where it has none. */
export async function loadConfig(root: string, options: ConfigOptions = {}): Promise<Config> {
  const exists = (fileName: string): boolean => existsSync(join(root, fileName));
  return (await readConfigFile(exists, readFrom(root), options))?.data ?? configSchema.parse({});
}
