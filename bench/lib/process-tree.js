import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** Empty for a process that has ended meanwhile. */
function ask(read) {
  try {
    return read();
  } catch {
    return '';
  }
}

const readOf = (pid, path) => ask(() => readFileSync(`/proc/${pid}/${path}`, 'utf8'));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function treeOf(pid) {
  const threads = [...ask(() => readdirSync(`/proc/${pid}/task`))];
  const childrenOf = (thread) => readOf(pid, `task/${thread}/children`).match(/\d+/g) ?? [];
  return [pid, ...threads.flatMap(childrenOf).flatMap(treeOf)];
}

/** Shared pages count once, split between the processes that map them. */
export function proportionalBytesOfTree(root) {
  const kilobytes = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readOf(pid, 'smaps_rollup'))?.[1] ?? 0);
  const pids = treeOf(root);
  return { bytes: sum(pids.map(kilobytes)) * 1024, processes: pids.length };
}

/** With the children that were waited for. Undefined if one ended meanwhile, and might count twice. */
export function cpuMsOfTree(root) {
  const pids = treeOf(root);
  const stats = pids.map((pid) => readOf(pid, 'stat'));
  if (String(pids) !== String(treeOf(root))) return undefined;
  const ticks = (stat) => stat.split(') ').at(-1).split(' ').slice(11, 15).map(Number);
  return sum(stats.flatMap(ticks)) * MS_PER_TICK;
}
