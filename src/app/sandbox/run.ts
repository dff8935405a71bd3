// The outer wall: all that runs a project's code, with the browser, apart from the host.

import { existsSync } from 'node:fs';
import { lstat, mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../report/errors.ts';
import type { Settings } from '../settings.ts';
import { filesOf, shelveCache, takeCache } from './cache.ts';
import { copyPlainFiles, giveToGuest, showToGuest, unlock } from './folders.ts';
import { withNetwork } from './network.ts';
import { INSIDE } from './places.ts';
import { bareWall, fileMount, withRoom } from './room.ts';
import { supervise, unavailable } from './supervise.ts';
import type { SandboxOptions, SandboxResult, SandboxTask } from './task.ts';
import { findProgram, type Wall, walledCommand } from './wall.ts';
import { checkFiles, type Watched } from './watch.ts';

const PROBE_LIMIT_MS = 60_000;
/** A project's commands run in a second bubblewrap, so the probe starts one too. */
const PROBE = `echo started && read go && bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev "$0" --version`;

async function runWalled(
  wall: Wall,
  command: string[],
  watched: Watched,
  signal: AbortSignal,
): Promise<SandboxResult> {
  return supervise(await walledCommand(wall, command), watched, signal);
}

async function probe(settings: Settings, room: string): Promise<SandboxResult> {
  if (process.platform !== 'linux') return unavailable('it needs Linux');
  await findProgram('bwrap', 'bubblewrap');
  const wall = await bareWall(settings, room);
  const limits = { ...settings.sandbox, timeoutMs: PROBE_LIMIT_MS };
  const watched = { limits, folder: room, out: join(room, 'tmp') };
  const command = ['sh', '-c', PROBE, process.execPath];
  return runWalled(wall, command, watched, new AbortController().signal);
}

/** Why the sandbox cannot start on this machine, if it cannot. */
export async function probeSandbox(settings: Settings): Promise<string | undefined> {
  const result = await withRoom(settings, (room) => probe(settings, room)).catch((error: unknown) =>
    unavailable(messageOf(error)),
  );
  return result.state === 'done' ? undefined : result.reason;
}

/** A run that ended without a report leaves the last round's in place. */
async function handOver(from: string, to: string): Promise<boolean> {
  await unlock(from);
  const report = await lstat(join(from, 'report.json')).catch(() => undefined);
  if (!report?.isFile()) return false;
  await rm(to, { recursive: true, force: true });
  await copyPlainFiles(from, to);
  return true;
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
    return runWalled(whole, [process.execPath, wall.programs.driver], watched, signal);
  });
  // The last files were written after the last look.
  const excess = await checkFiles(watched);
  // A cache that cannot be kept only costs time.
  await shelveCache(settings, cacheScope, cache).catch(() => {});
  signal.throwIfAborted();
  if (excess)
    return result.state === 'stopped' ? result : { ...result, state: 'stopped', reason: excess };
  const hasReport = await handOver(out, options.out);
  if (hasReport || result.state !== 'done') return result;
  return { ...result, state: 'crashed', reason: 'The run ended without a report.' };
}

/** Rejects with the signal's reason when cancelled, and where the host fails, as on a full disk. */
export async function runSandboxed(
  task: SandboxTask,
  options: SandboxOptions,
): Promise<SandboxResult> {
  options.signal.throwIfAborted();
  const reason = await probeSandbox(options.settings);
  if (reason) return { state: 'unavailable', reason };
  return withRoom(options.settings, async (room) =>
    runIn(room, await bareWall(options.settings, room), task, options),
  );
}
