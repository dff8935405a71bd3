// A cell is a nested bubblewrap with its own files, processes and loopback.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeView, KEEPER, PROXY_IN_CELL } from './cell-view.ts';
import { readConfinement } from './confinement.ts';
import type { KeeperSettings, Order, Reply } from './keeper.ts';
import { findListeningPorts, isLiving, listDescendants, sendSignal } from './process-table.ts';

const POLL_MS = 5;
const MAX_ERROR_CHARACTERS = 500;

export interface CellOptions {
  writable: string[];
  readable: string[];
  /** A folder of ours for the commands' output. */
  logs: string;
  mayInstall: boolean;
  /** It outlives its commands, so it must itself cut the links that they leave. */
  isLasting?: boolean;
}

export interface Command {
  command: string;
  cwd: string;
  env: Record<string, string>;
  /** Default: both streams go to one file. */
  hasOwnErrors?: boolean;
}

export interface CellJob {
  ended: Promise<Omit<Reply, 'id'>>;
  /** Open descriptors, for the caller to close: the files' names are the project's to change. */
  files: number[];
  kill(): void;
}

export interface Cell {
  start(command: Command): CellJob;
  /** A connection to a port of the cell's loopback, if anything listens there. */
  dial(host: string, port: number): Promise<Socket | undefined>;
  listeningPorts(): number[];
  /** Resolves once no process of it is left. */
  close(): Promise<void>;
}

type Answer = Omit<Reply, 'id'> & { socket?: Socket };

export function openCell({ writable, readable, logs, mayInstall, isLasting }: CellOptions): Cell {
  const { installSocket, networkSocket } = readConfinement() ?? {};
  const proxySocket = mayInstall ? (installSocket ?? networkSocket) : networkSocket;
  const settings: KeeperSettings = {
    proxySocket: proxySocket && PROXY_IN_CELL,
    // An operator's registry may be on the host's loopback.
    direct: mayInstall ? '' : 'localhost,127.0.0.1,::1',
    swept: isLasting ? writable : [],
  };
  const view = describeView({ writable: [...writable, logs], readable, proxySocket });
  const program = [process.execPath, KEEPER, JSON.stringify(settings)];
  const child = spawn('bwrap', [...view, '--info-fd', '4', ...program], {
    // The cell can read the environment of bubblewrap itself.
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
  });

  let firstPid: number | undefined;
  const informed = text(child.stdio[4] as Readable).then(
    (info) => {
      firstPid = Number(/"child-pid": *(\d+)/.exec(info)?.[1]) || undefined;
    },
    () => {},
  );
  let errorOutput = '';
  child.stderr?.on('data', (chunk: Buffer) => {
    errorOutput = (errorOutput + chunk).slice(0, MAX_ERROR_CHARACTERS);
  });

  const waiting = new Map<number, (answer: Answer) => void>();
  let loss: Answer | undefined;
  let lastId = 0;
  function lose(cause: string): void {
    loss ??= cause ? { error: `its sandbox failed: ${cause}` } : { signal: 'SIGKILL' };
    for (const answer of waiting.values()) answer(loss);
    waiting.clear();
  }
  child.on('error', (error) => lose(error.message));
  child.once('close', () => lose(errorOutput.trim()));
  child.on('message', (message, handle) => {
    const { id, code, signal, error } = Object(message) as Reply;
    const socket = handle instanceof Socket ? handle.on('error', () => {}) : undefined;
    waiting.get(id)?.({ code, signal, error, socket });
    waiting.delete(id);
  });

  // An order that cannot be sent is answered when the cell is found to be gone.
  const send = (order: Order): void => void (loss || child.send(order, () => {}));
  function ask(order: Order): Promise<Answer> {
    if (loss) return Promise.resolve(loss);
    send(order);
    return new Promise((resolve) => waiting.set(order.id, resolve));
  }

  async function close(): Promise<void> {
    await informed;
    if (firstPid && !loss) sendSignal(firstPid, 'SIGKILL');
    // The first process of a namespace is the last to go.
    while (firstPid && isLiving(firstPid)) await sleep(POLL_MS);
    firstPid = undefined;
  }

  return {
    start({ hasOwnErrors, ...command }) {
      const id = ++lastId;
      const out = join(logs, randomUUID());
      const errors = hasOwnErrors ? join(logs, randomUUID()) : out;
      const files = [...new Set([out, errors])].map((path) => openSync(path, 'wx+', 0o600));
      return {
        ended: ask({ kind: 'start', id, ...command, logs: [out, errors] }),
        files,
        // The project's code could have stopped the keeper.
        kill: () => (isLasting ? send({ kind: 'kill', id }) : void close()),
      };
    },
    dial: async (host, port) => (await ask({ kind: 'dial', id: ++lastId, host, port })).socket,
    listeningPorts() {
      if (!firstPid) return [];
      // The oldest is the keeper, whose port is the way to the proxy.
      return findListeningPorts(listDescendants(firstPid).slice(1), String(firstPid));
    },
    close,
  };
}
