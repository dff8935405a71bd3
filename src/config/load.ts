import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../report/errors.ts';
import { type Format, type Problem, suggest } from './problems.ts';
import { type Config, configSchema } from './schema.ts';
import { parseYaml, readText } from './yaml.ts';

export const CONFIG_FILES = ['.lookgate/config.yml', '.lookgate/config.yaml'];

export interface ConfigOptions {
  /** When given, `rules` and `allow` may name only these ids. */
  knownRules?: string[];
}

/** Keys of the format that this version cannot act on. To ignore one would skip a check silently. */
const UNSUPPORTED_KEYS = new Set(['app.build', 'app.start', 'app.env', 'posters', 'fix']);

function explainUnsupported(name: string, value?: unknown): string | undefined {
  if (name === 'app' && Array.isArray(value)) {
    return 'a list of apps is not supported by this version. Name one app.';
  }
  if (!UNSUPPORTED_KEYS.has(name)) return undefined;
  const isOfApp = name.startsWith('app.');
  const remedy = isOfApp ? 'Remove it, and point app.dir at committed files.' : 'Remove it.';
  return `"${name}" is not supported by this version. ${remedy}`;
}

const CONFIG_FORMAT: Format<typeof configSchema> = {
  name: 'the config',
  schema: configSchema,
  explainUnsupported,
};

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

/** Throws a UsageError that names the file, the line and the remedy of the first mistake. */
export function parseConfig(text: string, fileName: string, options: ConfigOptions = {}): Config {
  const { data, errorFor } = parseYaml(text, fileName, CONFIG_FORMAT);
  const unknown = options.knownRules ? findUnknownRules(data, options.knownRules) : [];
  if (unknown.length > 0) throw errorFor(unknown);
  return data;
}

/** The config of the repository at `root`, or the defaults where it has none. */
export async function loadConfig(root: string, options: ConfigOptions = {}): Promise<Config> {
  const [fileName, rival] = CONFIG_FILES.filter((name) => existsSync(join(root, name)));
  if (!fileName) return configSchema.parse({});
  if (rival) throw new UsageError('bad-config', `Both ${fileName} and ${rival} exist. Keep one.`);
  return parseConfig(await readText(root, fileName), fileName, options);
}
