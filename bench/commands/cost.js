import { execaNode } from 'execa';
import { cpuMsOfTree } from '../lib/process-tree.js';
import { millisecondsOf } from '../lib/timing.js';

/** Of all that this process has started. Its own time is that of the fakes. */
function cpuMsOfChildren() {
  const all = cpuMsOfTree(process.pid);
  const { user, system } = process.cpuUsage();
  return all === undefined ? cpuMsOfChildren() : all - (user + system) / 1000;
}

export async function costOf(work) {
  const before = cpuMsOfChildren();
  const ms = await millisecondsOf(work);
  return { ms, cpuMs: Math.max(cpuMsOfChildren() - before, 0) };
}

/** A run that failed would be quick for the wrong reason. */
export async function runNode(file, args, { cwd, env, exits = [0] }) {
  const { exitCode, all } = await execaNode(file, args, { cwd, env, all: true, reject: false });
  if (!exits.includes(exitCode)) throw new Error(`exit code ${exitCode}: ${all.slice(-1000)}`);
}
