import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { explainIssues, type Format } from '../config/problems.ts';
import { parseYaml, readText } from '../config/yaml.ts';
import { UsageError } from '../report/errors.ts';
import { findUnknownNames } from './format/names.ts';
import { type Spec, specSchema } from './format/spec.ts';
import { type Looks, loadLooks } from './looks.ts';

export type { Spec } from './format/spec.ts';

const MAX_MISTAKES_TOLD = 10;
const SPEC_FORMAT: Format<typeof specSchema> = { name: 'the poster', schema: specSchema };

/** Checks the form alone: compose() checks the names of styles, palettes and templates. */
export function parseSpec(data: unknown, where: string): Spec {
  const result = specSchema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const messages = explainIssues(result.error.issues, SPEC_FORMAT).map(({ message }) => message);
  throw new UsageError('bad-config', `${where}: ${messages.slice(0, MAX_MISTAKES_TOLD).join(' ')}`);
}

/** Reads JSON or YAML. Throws a UsageError with the file and line of the first mistake. */
export async function loadSpec(path: string, projectRoot: string, looks?: Looks): Promise<Spec> {
  const file = resolve(projectRoot, path);
  const name = relative(projectRoot, file);
  const { data, errorFor } = parseYaml(
    await readText(() => readFile(file), name),
    name,
    SPEC_FORMAT,
  );
  const unknown = findUnknownNames(data, looks ?? (await loadLooks(projectRoot)));
  if (unknown.length > 0) throw errorFor(unknown);
  return data;
}
