// Whether the sandbox starts on this machine.

import { join } from 'node:path';
import { messageOf } from '../../report/errors.ts';
import type { Settings } from '../settings.ts';
import { bareWall } from './room.ts';
import { supervise } from './supervise.ts';
import { isRoot, type Wall } from './wall.ts';

const PROBE_LIMIT_MS = 60_000;
/** A project's commands run in a second bubblewrap, so the probe starts one too. */
const NESTED = 'bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev';
const PROBE = `echo started && read go && git --version && ${NESTED} "$0" --version`;

function remedyFor(cause: string): string {
  if (!/^(bwrap|setpriv): .*(not permitted|permission|namespace)/i.test(cause)) return '';
  const user = isRoot() ? ', and run Lookgate as an ordinary user' : '';
  return ` The operator must allow unprivileged user namespaces${user}.`;
}

export function cannotStart(cause: string): string {
  const sentence = `${cause.replace(/\.$/, '')}.${remedyFor(cause)}`;
  return `The sandbox cannot start, so none of the project's code was run: ${sentence}`;
}

/** A wall that was seen to stand, or why there is none. */
export async function provenWall(
  settings: Settings,
  room: string,
  signal: AbortSignal,
): Promise<{ wall: Wall } | { reason: string }> {
  try {
    const wall = await bareWall(settings, room);
    const limits = { ...settings.sandbox, timeoutMs: PROBE_LIMIT_MS };
    const watched = { limits, folder: room, out: join(room, 'tmp') };
    const result = await supervise(wall, ['sh', '-c', PROBE, process.execPath], watched, signal);
    return result.state === 'done' ? { wall } : { reason: cannotStart(result.reason) };
  } catch (error) {
    return { reason: cannotStart(messageOf(error)) };
  }
}
