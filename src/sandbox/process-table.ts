// What Linux tells about running processes. Elsewhere each answer is empty.

import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

const TCP_LISTEN = '0A';

/** A process may end at any moment, or belong to another user. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function readProc(path: string): string | undefined {
  return attempt(() => readFileSync(`/proc/${path}`, 'latin1'));
}

interface Living {
  pid: number;
  parent: number;
  group: number;
}

function describeLiving(id: string): Living | undefined {
  const stat = readProc(`${id}/stat`) ?? '';
  const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!state || state === 'Z') return undefined;
  return { pid: Number(id), parent: Number(parent), group: Number(group) };
}

function listLiving(): Living[] {
  const ids = (attempt(() => readdirSync('/proc')) ?? []).filter((name) => /^\d+$/.test(name));
  return ids.flatMap((id) => describeLiving(id) ?? []);
}

/** The processes in `groups` or with the variable `marker`, and all their descendants. */
export function findProcesses(marker: string, groups: Set<number>): number[] {
  const living = listLiving();
  const own = living.filter(
    ({ pid, group }) => groups.has(group) || readProc(`${pid}/environ`)?.includes(`${marker}=`),
  );
  return withDescendants(
    own.map(({ pid }) => pid),
    living,
  );
}

function withDescendants(pids: number[], living: Living[]): number[] {
  const found = new Set(pids);
  for (const ancestor of found) {
    for (const { pid, parent } of living) if (parent === ancestor) found.add(pid);
  }
  return [...found];
}

/** Children come before grandchildren, and the older before the younger. */
export function listDescendants(pid: number): number[] {
  const living = listLiving().sort((one, other) => one.pid - other.pid);
  return withDescendants([pid], living).slice(1);
}

export function isLiving(pid: number): boolean {
  return describeLiving(String(pid)) !== undefined;
}

/** Whether the process, or with a negative id the group, was there to receive it. */
export function sendSignal(id: number, signal: NodeJS.Signals | 0): boolean {
  return attempt(() => process.kill(id, signal)) ?? false;
}

/** `viewer` is a process that shares their network. */
export function findListeningPorts(pids: number[], viewer: string = 'self'): number[] {
  const open = new Set(
    pids.flatMap((pid) => {
      const descriptors = attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
      return descriptors.map((fd) => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)));
    }),
  );
  const rows = ['net/tcp', 'net/tcp6'].flatMap(
    (table) => readProc(`${viewer}/${table}`)?.split('\n') ?? [],
  );
  const ports = rows.flatMap((row) => {
    const [, address = '', , state, , , , , , inode] = row.trim().split(/\s+/);
    if (state !== TCP_LISTEN || !open.has(`socket:[${inode}]`)) return [];
    return [Number.parseInt(address.slice(address.indexOf(':') + 1), 16)];
  });
  return [...new Set(ports)];
}
