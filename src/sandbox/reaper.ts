// No handler runs on SIGKILL, so another process clears up after one.

import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** A folder to remove, or the id of a process group to end. */
type Leftover = string | number;

/** Each line of its input lists the leftovers. The input ends when we do, in whatever way. */
const SCRIPT = `
let leftovers = [];
const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('line', (line) => { leftovers = JSON.parse(line); });
lines.on('close', () => {
  for (const group of leftovers.filter((item) => typeof item === 'number')) {
    try { process.kill(-group, 'SIGKILL'); } catch {}
  }
  for (const folder of leftovers.filter((item) => typeof item === 'string')) {
    require('node:fs').rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
});`;

const leftovers = new Set<Leftover>();
const reapers = new Set<Writable>();

function tellReapers(): void {
  for (const reaper of reapers) reaper.write(`${JSON.stringify([...leftovers])}\n`);
}

/** Call the result once the leftover is gone: a group's id may then be given to a stranger. */
export function reapOnKill(leftover: Leftover): () => void {
  leftovers.add(leftover);
  tellReapers();
  return () => {
    if (leftovers.delete(leftover)) tellReapers();
  };
}

/** If the process is killed during the work, its commands are ended and its scratch folders go. */
export async function withReaper<T>(work: () => Promise<T>): Promise<T> {
  const child = spawn(process.execPath, ['--input-type=commonjs', '--eval', SCRIPT], {
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // The work does not depend on it.
  for (const emitter of [child, child.stdin])
    emitter.on('error', () => reapers.delete(child.stdin));
  reapers.add(child.stdin);
  tellReapers();
  try {
    return await work();
  } finally {
    reapers.delete(child.stdin);
    child.stdin.end('[]\n');
  }
}
