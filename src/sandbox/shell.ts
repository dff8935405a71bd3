import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { onExit } from 'signal-exit';
import { findListeningPorts, findProcesses, sendSignal } from './process-table.ts';
import { reapOnKill } from './reaper.ts';

const GRACE_MS = 3000;
const POLL_MS = 25;
const MAX_LOG_BYTES = 2 * 1024 * 1024;

export interface Ending {
  isSuccess: boolean;
  /** Such as `exited with code 1`. */
  description: string;
}

export interface Job {
  ended: Promise<Ending>;
  /** Absent while it runs. */
  ending(): Ending | undefined;
  /** The end of what it printed on both streams, without colours. */
  output(): string;
  kill(): void;
}

export interface StartOptions {
  cwd: string;
  env: Record<string, string>;
  /** When confined: only `install` reaches the registry, and only what `serve` leaves runs on. */
  purpose?: 'install' | 'build' | 'serve';
}

export type Dial = (host: string, port: number) => Promise<Socket | undefined>;

/** Runs a project's commands, and keeps what they leave running until it is closed. */
export interface Shell {
  start(command: string, options: StartOptions): Job;
  /** Present where the commands have a loopback of their own. */
  dial?: Dial;
  /** Known on Linux only. */
  listeningPorts(): number[];
  close(): Promise<void>;
}

export function readEnd(file: number, maxBytes: number): string {
  const { size } = fstatSync(file);
  const bytes = Buffer.alloc(Math.min(size, maxBytes));
  readSync(file, bytes, 0, bytes.length, size - bytes.length);
  return bytes.toString();
}

export function readLog(file: number): string {
  return stripVTControlCharacters(readEnd(file, MAX_LOG_BYTES)).replace(/\r\n?/g, '\n');
}

function readLogAt(path: string): string {
  const file = openSync(path, 'a+');
  try {
    return readLog(file);
  } finally {
    closeSync(file);
  }
}

export function describeEnding(
  code?: number | null,
  signal?: string | null,
  error?: string,
): Ending {
  if (error) return { isSuccess: false, description: `could not start (${error})` };
  const description = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  return { isSuccess: code === 0, description };
}

/** Output goes to files in `logFolder`, since a daemon would hold a pipe open. */
export function openShell(logFolder: string): Shell {
  // A daemon leaves its process group, but keeps its environment.
  const marker = `LOOKGATE_SHELL_${randomBytes(8).toString('hex').toUpperCase()}`;
  const groups = new Set<number>();
  let jobCount = 0;

  function findLiving(): number[] {
    if (jobCount === 0) return [];
    if (process.platform === 'linux') return findProcesses(marker, groups);
    return [...groups].map((group) => -group).filter((id) => sendSignal(id, 0));
  }

  /** Yields where it must wait, which a process that is exiting can only do by blocking. */
  function* stop(): Generator<void> {
    let signalled = findLiving();
    for (const id of signalled) sendSignal(id, 'SIGTERM');
    const deadline = Date.now() + GRACE_MS;
    while (signalled.length > 0 && Date.now() < deadline + GRACE_MS) {
      yield;
      signalled = findLiving();
      if (Date.now() >= deadline) for (const id of signalled) sendSignal(id, 'SIGKILL');
    }
    groups.clear();
  }

  const forget = onExit(() => {
    for (const _ of stop()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  });

  return {
    start(command, { cwd, env }) {
      const logPath = join(logFolder, `${marker}-${jobCount++}.log`);
      const log = openSync(logPath, 'a', 0o600);
      const child = spawn(command, {
        cwd,
        env: { ...env, [marker]: '1' },
        shell: true,
        detached: true,
        stdio: ['ignore', log, log],
      });
      closeSync(log);
      const { pid } = child;
      if (pid) groups.add(pid);
      const cancelReaping = pid ? reapOnKill(pid) : undefined;
      let ending: Ending | undefined;
      const ended = new Promise<Ending>((resolve) => {
        child.once('error', (error) => {
          ending = describeEnding(null, null, error.message);
          resolve(ending);
        });
        child.once('exit', (code, signal) => {
          // The id of an empty group may be given to a stranger.
          if (pid && !sendSignal(-pid, 0)) groups.delete(pid);
          cancelReaping?.();
          ending = describeEnding(code, signal);
          resolve(ending);
        });
      });
      return {
        ended,
        ending: () => ending,
        output: () => readLogAt(logPath),
        kill() {
          if (pid && groups.has(pid)) sendSignal(-pid, 'SIGKILL');
        },
      };
    },
    listeningPorts: () => findListeningPorts(findLiving()),
    async close() {
      for (const _ of stop()) await sleep(POLL_MS);
      forget();
    },
  };
}
