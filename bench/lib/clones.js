// What reverts.js and seeded.js share: each case is a change to a clone of a real repository.

import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { checkInto } from './cli.js';

/** The cases that the command line chooses, each with its repository's path and its report's folder. */
export async function chooseCases() {
  const program = new Command()
    .argument('<repositories>', 'a folder of git repositories, which are only read')
    .argument('<cases>', 'a JSON file')
    .requiredOption(
      '--out <dir>',
      'keeps a report for each case. One that is there is not run again',
    )
    .option('--case <pattern>', 'only the cases whose name matches', '.')
    .parse();
  const [repositories, casesFile] = program.args;
  const { out, case: pattern } = program.opts();
  return JSON.parse(await readFile(casesFile, 'utf8'))
    .filter(({ name }) => new RegExp(pattern).test(name))
    .map((entry) => ({
      ...entry,
      repository: resolve(repositories, entry.repository),
      out: resolve(out, entry.name),
    }));
}

/** `prepare` clones into an empty folder and makes the change. Gives its result, and the gate's Report. */
export async function checkClone(entry, prepare) {
  const root = await mkdtemp(join(tmpdir(), 'lookgate-clone-'));
  try {
    const prepared = await prepare(root, entry);
    return [prepared, await checkInto(entry.out, root, ['--base', 'HEAD'])];
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}
