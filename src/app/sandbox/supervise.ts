// Starts a sandbox, stops it where it must, and returns when none of its processes is left.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../report/errors.ts';
import type { SandboxResult } from './task.ts';
import { openProcessTable, type ProcessTable } from './usage.ts';
import { INFO_FD, type Wall, walledCommand } from './wall.ts';
import { type Cost, reasonsFor, type Watched, watch } from './watch.ts';

const KEPT_CHARACTERS = 4000;
const QUOTED_CHARACTERS = 600;
const EXIT_POLL_MS = 20;

/** The id of the first process, as soon as bubblewrap has told it. */
function firstProcessIn(info: Readable): Promise<number> {
  let text = '';
  return new Promise((resolve) => {
    info.on('data', (chunk) => {
      text += chunk;
      const id = /"child-pid": (\d+)\D/.exec(text)?.[1];
      if (id) resolve(Number(id));
    });
  });
}

async function untilEmpty(table: ProcessTable): Promise<void> {
  while ((await table.list()).some(({ isZombie }) => !isZombie)) await sleep(EXIT_POLL_MS);
}

/**
 * The command's first output says that it has started. It then waits for a line of input.
 * Where it fails, the reason is its last line of errors.
 */
export async function supervise(
  wall: Wall,
  command: string[],
  watched: Watched,
  signal: AbortSignal,
): Promise<SandboxResult> {
  const [program = '', ...args] = await walledCommand(wall, command);
  signal.throwIfAborted();
  const { limits } = watched;
  // In a group of its own, so that Ctrl-C reaches the server alone, which may let the run finish.
  const child = spawn(program, args, {
    env: {},
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const ended = new AbortController();
  let stoppedFor: string | undefined;
  function stop(reason: string): void {
    stoppedFor ??= reason;
    child.kill('SIGKILL');
    child.stdin.destroy();
  }
  const timer = setTimeout(() => stop(reasonsFor(limits).time), limits.timeoutMs);
  const cancel = (): void => stop('The run was cancelled.');
  signal.addEventListener('abort', cancel);

  let logBytes = 0;
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => {
      logBytes += chunk.length;
      if (stream === child.stderr) log = `${log}${chunk}`.slice(-KEPT_CHARACTERS);
      if (logBytes > limits.outputBytes) stop(reasonsFor(limits).log);
    });
  }
  // How it ended says more than a broken pipe.
  child.stdin.on('error', () => {});

  const firstProcess = firstProcessIn(child.stdio[INFO_FD] as Readable);
  async function admit(): Promise<Cost> {
    const table = await openProcessTable(await firstProcess);
    try {
      child.stdin.write('go\n');
      const cost = await watch(table, watched, stop, ended.signal);
      await untilEmpty(table);
      return cost;
    } finally {
      await table.close();
    }
  }
  let watching: Promise<Cost | undefined> | undefined;
  child.stdout.once('data', () => {
    watching = admit().catch((error: unknown) => {
      stop(`The run was stopped, as it cannot be watched: ${messageOf(error)}.`);
      return undefined;
    });
  });

  const [code, killer] = await once(child, 'close').finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
    ended.abort();
  });
  const cost = await watching;
  if (stoppedFor) return { state: 'stopped', reason: stoppedFor, ...cost };
  const lastLine = log.trim().split('\n').at(-1)?.slice(0, QUOTED_CHARACTERS);
  const complaint = lastLine || `it ended with ${killer ?? `the code ${code}`}`;
  if (!watching) return { state: 'unavailable', reason: complaint };
  if (code === 0) return { state: 'done', ...cost };
  return { state: 'crashed', reason: complaint, ...cost };
}
