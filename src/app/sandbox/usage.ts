// What a sandbox uses, read from its own /proc, which lists those nested in it too.

import { lstat, open, readdir, readFile, readlink, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from '../../report/lists.ts';

const MS_OF_A_TICK = 10;
const MEMORY_LINE = /^(?:Pss_Anon|Pss_Shmem|SwapPss): +(\d+) kB/gm;

interface Process {
  /** Its folder in /proc. */
  folder: string;
  /** Unlike its id, never used again. */
  key: string;
  isZombie: boolean;
  threads: number;
  cpuMs: number;
  /** Of the children that it has waited for. */
  childrenCpuMs: number;
}

export interface ProcessTable {
  list(): Promise<Process[]>;
  close(): Promise<void>;
}

// A process may end at any moment.
const read = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');
const namesIn = (path: string): Promise<string[]> => readdir(path).catch(() => []);

async function readProcess(folder: string): Promise<Process[]> {
  const line = await read(join(folder, 'stat'));
  if (line === '') return [];
  const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
  const ms = (index: number): number =>
    (Number(fields[index]) + Number(fields[index + 1])) * MS_OF_A_TICK;
  const threads = Number(fields[17]);
  const isZombie = fields[0] === 'Z' && threads === 1;
  const key = `${folder} ${fields[19]}`;
  return [{ folder, key, isZombie, threads, cpuMs: ms(11), childrenCpuMs: ms(13) }];
}

/** The folder is held open, so that it stays this sandbox's even when the id is used again. */
export async function openProcessTable(firstProcess: number): Promise<ProcessTable> {
  const handle = await open(`/proc/${firstProcess}/root/proc`);
  const proc = `/proc/self/fd/${handle.fd}`;
  return {
    async list() {
      const ids = (await readdir(proc)).filter((name) => /^\d+$/.test(name));
      return (await Promise.all(ids.map((id) => readProcess(join(proc, id))))).flat();
    },
    close: () => handle.close(),
  };
}

/** A process whose first thread has ended shows its memory only under the others. */
async function livingThread({ folder }: Process): Promise<string> {
  const threads = await namesIn(join(folder, 'task'));
  return join(folder, 'task', threads.at(-1) ?? '');
}

async function mappedBytes(thread: string): Promise<number> {
  const lines = (await read(join(thread, 'smaps_rollup'))).matchAll(MEMORY_LINE);
  return sum([...lines].map(([, kilobytes]) => Number(kilobytes) * 1024));
}

function unescapePath(path: string): string {
  return path.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)));
}

/** As mountinfo writes it. A tmpfs has the major number 0. */
async function deviceAt(path: string): Promise<string | undefined> {
  const entry = await lstat(path).catch(() => undefined);
  return entry && `0:${(entry.dev & 0xff) | ((entry.dev >>> 12) & 0xfff00)}`;
}

/** Those that the sandbox made, and not the host's, of which it may have been given a folder. */
async function tmpfsBytes(threads: string[]): Promise<number> {
  const mountsOf = async (folder: string): Promise<string[][]> => {
    const rows = (await read(join(folder, 'mountinfo'))).split('\n');
    return rows.filter((row) => row.includes(' - tmpfs ')).map((row) => row.split(' '));
  };
  const seen = new Set((await mountsOf('/proc/self')).map(([, , device]) => device));
  const byNamespace = new Map<string, string>();
  for (const thread of threads) {
    byNamespace.set(await readlink(join(thread, 'ns/mnt')).catch(() => ''), thread);
  }
  let bytes = 0;
  for (const thread of byNamespace.values()) {
    for (const [, , device, , path = ''] of await mountsOf(thread)) {
      if (seen.has(device)) continue;
      const place = `${thread}/root${unescapePath(path)}`;
      const usage = await statfs(place).catch(() => undefined);
      // Another mount may cover it.
      if (!usage || (await deviceAt(place)) !== device) continue;
      seen.add(device);
      bytes += (usage.blocks - usage.bfree) * usage.bsize;
    }
  }
  return bytes;
}

/** Shared pages count once. Pages of programs, which the kernel can drop, do not count. */
export async function memoryBytes(processes: Process[]): Promise<number> {
  const threads = await Promise.all(processes.map(livingThread));
  return sum(await Promise.all([...threads.map(mappedBytes), tmpfsBytes(threads)]));
}

/** Open files that no folder lists: deleted ones on disk, and those that only ever were memory. */
export async function namelessBytes(
  processes: Process[],
): Promise<{ disk: number; memory: number }> {
  const files = { disk: new Map<string, number>(), memory: new Map<string, number>() };
  for (const process of processes) {
    const folder = join(await livingThread(process), 'fd');
    const noted = (await namesIn(folder)).map(async (fd) => {
      const name = await readlink(join(folder, fd)).catch(() => '');
      if (!name.endsWith(' (deleted)') || name.startsWith('/dev/shm/')) return;
      const file = await stat(join(folder, fd)).catch(() => undefined);
      const kind = name.startsWith('/memfd:') ? 'memory' : 'disk';
      if (file) files[kind].set(`${file.dev} ${file.ino}`, file.blocks * 512);
    });
    await Promise.all(noted);
  }
  return { disk: sum(files.disk.values()), memory: sum(files.memory.values()) };
}
