// The command line that puts a program into bubblewrap.

import type { SandboxSettings } from '../settings.ts';
import { INSIDE, type Mount } from './places.ts';
import { findProgram, type Programs } from './programs.ts';
import type { Hidden } from './secrets.ts';

/** The user and group inside. Under root they are the ones on the host too. No account has them. */
export const GUEST_ID = 65_520;
/** Where bubblewrap writes the host's id of the sandbox's first process. */
export const INFO_FD = 3;
const THREADS_OF_A_PROCESS = 8;
const SPARE_THREADS = 512;

export interface Wall {
  programs: Programs;
  hidden: Hidden[];
  mounts: Mount[];
  environment: Record<string, string>;
  limits: SandboxSettings;
}

export const isRoot = (): boolean => process.getuid?.() === 0;

/** The kernel counts threads, so its limit lies above the one on processes. */
export function maxThreads({ maxProcesses }: SandboxSettings): number {
  return maxProcesses * THREADS_OF_A_PROCESS + SPARE_THREADS;
}

function bind({ from, to, isWritable }: Mount): string[] {
  return [isWritable ? '--bind' : '--ro-bind', from, to];
}

function hide({ path, isFolder }: Hidden): string[] {
  return isFolder ? ['--tmpfs', path, '--remount-ro', path] : ['--ro-bind', '/dev/null', path];
}

/** Set inside the user namespace, where the kernel counts this sandbox's threads alone. */
function kernelLimits(limits: SandboxSettings): string[] {
  const values = [`--nproc=${maxThreads(limits)}`, `--fsize=${limits.diskBytes + 1}`, '--core=0'];
  // When the machine runs out of memory, the kernel kills these before the server.
  return ['prlimit', ...values, '--', 'choom', '-n', '1000', '--'];
}

function wallArguments(wall: Wall, mounts: Mount[]): string[] {
  const { programs, hidden, environment, limits } = wall;
  return [
    ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-net', '--unshare-uts'],
    ['--unshare-cgroup-try', '--hostname', 'lookgate', '--die-with-parent', '--new-session'],
    ['--uid', String(GUEST_ID), '--gid', String(GUEST_ID), '--cap-drop', 'ALL'],
    ['--info-fd', String(INFO_FD), '--proc', '/proc', '--dev', '/dev'],
    ['--size', String(limits.memoryBytes), '--tmpfs', '/dev/shm'],
    mounts.flatMap(bind),
    programs.links.flatMap(({ target, path }) => ['--symlink', target, path]),
    hidden.flatMap(hide),
    ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/tmp'],
    Object.entries(environment).flatMap(([name, value]) => ['--setenv', name, value]),
  ].flat();
}

const staged = (index: number): string => `/tmp/${index}`;

/** Root only brings the folders within the guest's reach. The wall is then built as the guest. */
async function becomeGuest({ bwrap, bubblewrap }: Programs, mounts: Mount[]): Promise<string[]> {
  return [
    [bwrap, '--die-with-parent', '--dev-bind', '/', '/', '--tmpfs', '/tmp'],
    mounts.flatMap((mount, index) => bind({ ...mount, to: staged(index) })),
    bubblewrap.flatMap((mount) => bind({ ...mount, to: `/tmp${mount.to}` })),
    ['--chdir', '/'],
    // bubblewrap gives up the right to signal another user. Through this parent, its death still does.
    ['--', await findProgram('setsid', 'util-linux'), '--fork', '--wait'],
    [await findProgram('setpriv', 'util-linux'), '--clear-groups'],
    [`--reuid=${GUEST_ID}`, `--regid=${GUEST_ID}`, '--inh-caps=-all', '--'],
    [bubblewrap.length > 0 ? `/tmp${INSIDE.bubblewrap}/bin/bwrap` : bwrap],
  ].flat();
}

/** To be started with an empty environment: the sandbox can read that of its first process. */
export async function walledCommand(wall: Wall, command: string[]): Promise<string[]> {
  const { system, tools, lookgate, bwrap, bubblewrap } = wall.programs;
  // The run's own come first, as a tool may lie in the host's /tmp.
  const mounts = [...wall.mounts, ...system, ...tools, ...lookgate, ...bubblewrap];
  const inside = ['--', ...kernelLimits(wall.limits), ...command];
  if (!isRoot()) return [bwrap, ...wallArguments(wall, mounts), ...inside];
  const reachable = mounts.map((mount, index) => ({ ...mount, from: staged(index) }));
  return [
    ...(await becomeGuest(wall.programs, mounts)),
    ...wallArguments(wall, reachable),
    ...inside,
  ];
}
