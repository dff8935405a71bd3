import { stat } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { toPosix } from '../config/paths.ts';
import { type FileMistake, readFrom } from '../config/yaml.ts';
import { UsageError } from '../report/errors.ts';
import { CONTRACTS_FOLDER, hasContractName } from './contract.ts';
import { type ContractFile, readContract } from './parse.ts';

async function filesAt(path: string): Promise<string[]> {
  const entry = await stat(path).catch(() => undefined);
  if (!entry?.isDirectory()) return entry ? [path] : [];
  const files = await glob('**', { cwd: path, absolute: true });
  return files.filter(hasContractName).sort();
}

/** `named` are files and folders, from `cwd`. With none, the project's own. Paths are from `root`. */
export async function loadContracts(
  named: string[],
  cwd: string,
  root: string,
): Promise<ContractFile[]> {
  const paths = new Set<string>();
  for (const name of named.length > 0 ? named : [resolve(root, CONTRACTS_FOLDER)]) {
    const files = await filesAt(resolve(cwd, name));
    if (files.length === 0) {
      const place = named.length > 0 ? name : CONTRACTS_FOLDER;
      throw new UsageError(
        'no-contract',
        `There is no contract at ${place}. Name a JSON or YAML file, or a folder that holds some.`,
      );
    }
    for (const file of files) paths.add(toPosix(relative(root, file)));
  }
  return Promise.all([...paths].map((path) => readContract(readFrom(root), path)));
}

/** One error for them all, so that they are corrected in one go. */
export function refuse(mistakes: FileMistake[]): void {
  if (mistakes.length === 0) return;
  throw new UsageError('bad-contract', mistakes.map(({ message }) => message).join('\n'));
}
