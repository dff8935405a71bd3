// Holds a running sandbox to its limits. It needs no cgroup, which few hosts delegate.

import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../report/errors.ts';
import { MEGABYTE } from '../../report/limits.ts';
import { sum } from '../../report/lists.ts';
import type { SandboxSettings } from '../settings.ts';
import { bytesIn } from './folders.ts';
import { memoryBytes, namelessBytes, type ProcessTable } from './usage.ts';
import { maxThreads } from './wall.ts';

const PROCESS_PAUSE_MS = 200;
const DISK_PAUSE_MS = 1000;
/** A large tree takes long to measure, and is measured less often. */
const DISK_PAUSE_PER_WORK = 4;

export interface Watched {
  limits: SandboxSettings;
  /** All that the sandbox writes lies in this folder, the report too. */
  folder: string;
  out: string;
}

export interface Cost {
  cpuMs: number;
  peakBytes: number;
}

export const formatSize = (bytes: number): string => `${Number((bytes / MEGABYTE).toFixed(1))} MB`;

function formatDuration(ms: number): string {
  return ms >= 120_000 ? `${Number((ms / 60_000).toFixed(1))} minutes` : `${ms / 1000} seconds`;
}

export function reasonsFor(limits: SandboxSettings) {
  const passed = (limit: string): string => `The run was stopped at its limit of ${limit}.`;
  return {
    time: `The run was stopped at its time limit of ${formatDuration(limits.timeoutMs)}.`,
    memory: passed(`${formatSize(limits.memoryBytes)} of memory`),
    processes: passed(`${limits.maxProcesses} processes`),
    threads: passed(`${maxThreads(limits)} threads`),
    disk: passed(`${formatSize(limits.diskBytes)} of disk`),
    report: passed(`${formatSize(limits.outputBytes)} of output in its report`),
    log: passed(`${formatSize(limits.outputBytes)} of output in its log`),
  };
}

export async function isReportTooLarge({ limits, out }: Watched): Promise<boolean> {
  return (await bytesIn(out, { asCopy: true })) > limits.outputBytes;
}

/** The limit that the files are over, if any. */
export async function checkFiles(watched: Watched, moreBytes = 0): Promise<string | undefined> {
  const { limits, folder } = watched;
  if ((await bytesIn(folder)) + moreBytes > limits.diskBytes) return reasonsFor(limits).disk;
  return (await isReportTooLarge(watched)) ? reasonsFor(limits).report : undefined;
}

/** Calls `stop` when a limit is passed. Returns the run's cost once `ended` fires. */
export async function watch(
  table: ProcessTable,
  watched: Watched,
  stop: (reason: string) => void,
  ended: AbortSignal,
): Promise<Cost> {
  const { limits } = watched;
  const reasons = reasonsFor(limits);
  const cost = { cpuMs: 0, peakBytes: 0 };
  const cpuByProcess = new Map<string, number>();
  let nameless = { disk: 0, memory: 0 };

  async function checkProcesses(): Promise<string | undefined> {
    const processes = await table.list();
    if (processes.length > limits.maxProcesses) return reasons.processes;
    if (sum(processes.map(({ threads }) => threads)) >= maxThreads(limits)) return reasons.threads;
    for (const { key, cpuMs } of processes) cpuByProcess.set(key, cpuMs);
    // The first misses processes that were killed with their namespace, the second short ones.
    const waitedFor = sum(processes.map(({ cpuMs, childrenCpuMs }) => cpuMs + childrenCpuMs));
    cost.cpuMs = Math.max(cost.cpuMs, waitedFor, sum(cpuByProcess.values()));
    const bytes = (await memoryBytes(processes)) + nameless.memory;
    cost.peakBytes = Math.max(cost.peakBytes, bytes);
    return bytes > limits.memoryBytes ? reasons.memory : undefined;
  }

  async function checkDisk(): Promise<string | undefined> {
    nameless = await namelessBytes(await table.list());
    return checkFiles(watched, nameless.disk);
  }

  async function repeat(check: typeof checkDisk, pause: (workMs: number) => number): Promise<void> {
    while (!ended.aborted) {
      const start = performance.now();
      const reason = await check().catch(
        (error) => `The run was stopped, as what it uses cannot be measured: ${messageOf(error)}.`,
      );
      if (reason && !ended.aborted) stop(reason);
      await sleep(pause(performance.now() - start), undefined, { signal: ended }).catch(() => {});
    }
  }

  await Promise.all([
    repeat(checkProcesses, () => PROCESS_PAUSE_MS),
    repeat(checkDisk, (workMs) => Math.max(DISK_PAUSE_MS, workMs * DISK_PAUSE_PER_WORK)),
  ]);
  return cost;
}
