// The outer wall: all that runs a project's code, with the browser, apart from the host.

import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { openReportFolder } from '../../gate/report-folder.ts';
import { messageOf } from '../../report/errors.ts';
import type { Settings } from '../settings.ts';
import { filesOf, shelveCache, takeCache } from './cache.ts';
import { copyPlainFiles, giveToGuest, showToGuest, unlock } from './folders.ts';
import { withNetwork } from './network.ts';
import { INSIDE } from './places.ts';
import { cannotStart, provenWall } from './probe.ts';
import { fileMount, withRoom } from './room.ts';
import { supervise } from './supervise.ts';
import type { SandboxOptions, SandboxResult, SandboxTask } from './task.ts';
import type { Wall } from './wall.ts';
import { checkFiles, isReportTooLarge } from './watch.ts';

/** Why the sandbox cannot start on this machine, if it cannot. */
export async function probeSandbox(settings: Settings): Promise<string | undefined> {
  const { signal } = new AbortController();
  const proof = await withRoom(settings, (room) => provenWall(settings, room, signal)).catch(
    (error: unknown) => ({ reason: cannotStart(messageOf(error)) }),
  );
  return 'reason' in proof ? proof.reason : undefined;
}

function explained(result: SandboxResult): SandboxResult {
  if (result.state === 'unavailable') return { ...result, reason: cannotStart(result.reason) };
  if (result.state === 'crashed') return { ...result, reason: `The run failed: ${result.reason}` };
  return result;
}

/** A run that was cut short before or while it wrote its report leaves the last round's in place. */
async function handOver(from: string, to: string, isCutShort: boolean): Promise<void> {
  await unlock(from);
  if (isCutShort && !(await openReportFolder(from).catch(() => undefined))) return;
  await rm(to, { recursive: true, force: true });
  await copyPlainFiles(from, to);
}

async function runIn(
  room: string,
  wall: Wall,
  task: SandboxTask,
  options: SandboxOptions,
): Promise<SandboxResult> {
  const { settings, signal, cacheScope } = options;
  const [out, cache] = [join(room, 'out'), join(room, 'cache')];
  const repository = resolve(options.repository);
  await mkdir(out);
  if (task.kind === 'fix' && existsSync(options.out)) await copyPlainFiles(options.out, out);
  await takeCache(settings, cacheScope, cache);
  await giveToGuest(out, filesOf(cache));
  await showToGuest(repository);
  const mounts = [
    ...wall.mounts,
    { from: repository, to: INSIDE.repository },
    { from: out, to: INSIDE.out, isWritable: true },
    { from: filesOf(cache), to: INSIDE.cache, isWritable: true },
    await fileMount(room, INSIDE.task, JSON.stringify(task)),
  ];
  const watched = { limits: settings.sandbox, folder: room, out };
  const result = await withNetwork(settings.sandbox, ({ mount, variables }) => {
    const environment = { ...wall.environment, ...variables, LOOKGATE_CACHE_DIR: INSIDE.cache };
    const whole = { ...wall, mounts: [...mounts, mount], environment };
    return supervise(whole, [process.execPath, wall.programs.driver], watched, signal);
  });
  // The last files were written after the last look.
  const excess = await checkFiles(watched);
  // A cache that cannot be kept only costs time.
  await shelveCache(settings, cacheScope, cache).catch(() => {});
  signal.throwIfAborted();
  if (excess && result.state !== 'stopped') return { ...result, state: 'stopped', reason: excess };
  if (excess && (await isReportTooLarge(watched))) return result;
  await handOver(out, options.out, result.state !== 'done');
  return result;
}

/** Rejects with the signal's reason when cancelled, and where the host fails, as on a full disk. */
export async function runSandboxed(
  task: SandboxTask,
  options: SandboxOptions,
): Promise<SandboxResult> {
  const { settings, signal } = options;
  return withRoom(settings, async (room) => {
    const proof = await provenWall(settings, room, signal);
    signal.throwIfAborted();
    if ('reason' in proof) return { state: 'unavailable', reason: proof.reason };
    return explained(await runIn(room, proof.wall, task, options));
  });
}
