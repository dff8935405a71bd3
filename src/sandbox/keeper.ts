// The program in a cell (see cell.ts), which starts its commands and opens connections to its ports. It has no
// more rights than they do. It is run from dist/, and can load no package.

import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { connect } from 'node:net';
import { cutLinksOut } from './links-out.ts';
import { sendSignal } from './process-table.ts';
import { bridgeProxy, proxyEnvironment } from './relay.ts';

export interface KeeperSettings {
  proxySocket?: string;
  /** The hosts that are not asked through the proxy. */
  direct: string;
  /** The folders to rid of links that lead out, after each command. */
  swept: string[];
}

interface Start {
  kind: 'start';
  command: string;
  cwd: string;
  env: Record<string, string>;
  /** The files for the standard output and error. */
  logs: [string, string];
}

export type Order = { id: number } & (
  | Start
  | { kind: 'kill' }
  | { kind: 'dial'; host: string; port: number }
);

/** A `dial` is answered with the socket beside it. */
export interface Reply {
  id: number;
  code?: number | null;
  signal?: string | null;
  error?: string;
}

const settings: KeeperSettings = JSON.parse(process.argv[2] ?? '');
const children = new Map<number, ChildProcess>();
const bridge = settings.proxySocket ? await bridgeProxy(settings.proxySocket) : undefined;
const proxyVariables = bridge && {
  ...proxyEnvironment(bridge.address, settings.direct),
  YARN_HTTP_PROXY: bridge.address,
  YARN_HTTPS_PROXY: bridge.address,
  NODE_USE_ENV_PROXY: '1',
};

function reply(message: Reply): void {
  process.send?.(message);
}

function start(id: number, { command, cwd, env, logs }: Start): void {
  const files = logs.map((path) => openSync(path, 'a'));
  const child = spawn(command, {
    cwd,
    env: { ...env, ...proxyVariables },
    shell: true,
    detached: true,
    stdio: ['ignore', ...files],
  });
  for (const file of files) closeSync(file);
  children.set(id, child);
  child.once('error', (error) => reply({ id, error: error.message }));
  child.once('exit', (code, signal) => {
    cutLinksOut(settings.swept);
    reply({ id, code, signal });
  });
}

function kill(id: number): void {
  const pid = children.get(id)?.pid;
  if (pid) sendSignal(-pid, 'SIGKILL');
}

function dial(id: number, host: string, port: number): void {
  // Paused, so that what a server says first is left for the one who gets the socket.
  const socket = connect({ host, port, noDelay: true }).pause();
  socket.once('connect', () => process.send?.({ id }, socket));
  socket.on('error', (error) => reply({ id, error: error.message }));
}

process.on('message', (order: Order) => {
  if (order.kind === 'start') start(order.id, order);
  else if (order.kind === 'kill') kill(order.id);
  else dial(order.id, order.host, order.port);
});
process.once('disconnect', () => process.exit());
