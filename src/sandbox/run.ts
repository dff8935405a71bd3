import { execa } from 'execa';
import { onExit } from 'signal-exit';
import { sendSignal } from './process-table.ts';
import { reapOnKill } from './reaper.ts';

export const MAX_OUTPUT_BYTES = 200 * 1024 * 1024;

export interface RunOptions {
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  input?: string;
}

export interface RunResult {
  /** Absent when it could not start, or a signal ended it. */
  exitCode?: number;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/**
 * Runs a project's command: a line for the shell, or a program with its arguments. Whatever it
 * started ends with it.
 */
export async function runCommand(
  command: string | string[],
  options: RunOptions,
): Promise<RunResult> {
  const [file = '', ...values] = typeof command === 'string' ? [command] : command;
  const child = execa(file, values, {
    cwd: options.cwd,
    env: options.env,
    extendEnv: false,
    shell: typeof command === 'string',
    input: options.input ?? '',
    // In a process group of its own, which can be ended as a whole.
    detached: true,
    maxBuffer: MAX_OUTPUT_BYTES,
    reject: false,
  });
  const cancelReaping = child.pid ? reapOnKill(child.pid) : undefined;
  const endGroup = (): void => {
    cancelReaping?.();
    if (child.pid) sendSignal(-child.pid, 'SIGKILL');
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, options.timeoutMs);
  const forget = onExit(endGroup);
  // A child left in the background would hold the pipes open.
  child.once('exit', endGroup);

  const { exitCode, stdout = '', stderr, shortMessage } = await child;
  clearTimeout(timer);
  forget();
  return { exitCode, timedOut, stdout, stderr: stderr || (child.pid ? '' : (shortMessage ?? '')) };
}
