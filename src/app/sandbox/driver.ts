// The program that the sandbox runs. Its first output tells the host that the wall stands.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { messageOf } from '../../report/errors.ts';
import { INSIDE } from './places.ts';
import type { SandboxTask } from './task.ts';

/** Only the host asks a model, so not even a `model.command` runs here. */
const withoutModel = (config: Config): Config => ({ ...config, model: undefined });

async function perform(task: SandboxTask): Promise<void> {
  const change = {
    ...task.commits,
    cwd: INSIDE.repository,
    out: INSIDE.out,
    restrict: withoutModel,
  };
  if (task.kind === 'gate') {
    const { checkAndSuggest } = await import('../../fix/suggest.ts');
    await checkAndSuggest({ ...change, only: ['pages', 'posters', 'steps'] });
    return;
  }
  const { fixRound } = await import('../../fix/round.ts');
  const resume = existsSync(join(INSIDE.out, 'report.json')) ? INSIDE.out : undefined;
  await fixRound({ ...change, ids: task.ids.length > 0 ? task.ids : undefined, resume });
}

function fail(error: unknown): never {
  console.error(`\n${messageOf(error).replaceAll('\n', ' ')}`);
  process.exit(1);
}

process.on('uncaughtException', fail);
// The host may have died before bubblewrap had asked to die with it.
process.stdin.on('end', () => process.exit(1));
process.stdout.write('started\n');
// Nothing runs before the host is watching.
await once(process.stdin, 'data');
await perform(JSON.parse(readFileSync(INSIDE.task, 'utf8'))).catch(fail);
process.exit(0);
