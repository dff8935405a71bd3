import { mkdir } from 'node:fs/promises';
import { runSandboxed } from '../sandbox/run.ts';
import type { SandboxTask } from '../sandbox/task.ts';
import type { Context } from './context.ts';

interface SandboxRun {
  task: SandboxTask;
  pull: number;
  repository: string;
  out: string;
}

/** Runs a task in the sandbox. Returns why it gave no report. */
export async function runInSandbox(
  context: Context,
  { task, pull, repository, out }: SandboxRun,
): Promise<string | undefined> {
  const { settings, signal, place, metrics, log } = context;
  const cacheScope = `${place.installation}-${place.repositoryId}-${pull}`;
  await mkdir(out, { recursive: true });
  const result = await runSandboxed(task, { settings, repository, out, cacheScope, signal });
  signal.throwIfAborted();
  log.info({ sandbox: result }, 'The sandbox has ended');
  if (result.state === 'done') return undefined;
  metrics.countFailure(`sandbox-${result.state}`);
  return result.reason;
}
