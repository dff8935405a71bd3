// One running browser, with a profile that lasts as long as it does.

import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { onExit } from 'signal-exit';
import { NO_FIGMA_TOKEN } from '../../sandbox/environment.ts';
import { sendSignal } from '../../sandbox/process-table.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import { withinTime } from '../../sandbox/time-limit.ts';
import { Connection } from './connection.ts';

const START_MS = 30_000;
const CLOSE_MS = 5000;
const LOG_CHARACTERS = 4000;

export interface Chromium {
  connection: Connection;
  version: string;
  /** Is removed with the browser, after a signal too. */
  folder: string;
  close(): Promise<void>;
}

/** The message has the browser's own words, whose first line is the one that tells most. */
function failureOf(error: unknown, log: string): Error {
  const lines = log.trim().split('\n');
  const telling = lines.find((line) => /FATAL|error while loading/.test(line)) ?? lines.at(-1);
  return telling ? new Error(`${telling}\n${log}`, { cause: error }) : (error as Error);
}

export async function startProcess(program: string, flags: string[]): Promise<Chromium> {
  const profile = await createScratch();
  const child = spawn(program, [...flags, `--user-data-dir=${profile.dir}`], {
    env: { ...process.env, ...NO_FIGMA_TOKEN },
    // The protocol is spoken on the last two. The browser also ends when they close.
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  let log = '';
  const note = (text: unknown): void => {
    log = `${log}${text}`.slice(-LOG_CHARACTERS);
  };
  child.on('error', note).stderr?.on('data', note);

  function kill(): void {
    child.kill('SIGKILL');
    if (child.pid) sendSignal(-child.pid, 'SIGKILL');
  }
  const forget = onExit(kill);
  // A helper that outlives it would hold the pipes open.
  child.once('exit', kill);
  const ended = new Promise((resolve) => child.once('close', resolve))
    .then(forget)
    .then(profile.remove);
  ended.catch(() => {});

  const connection = new Connection(child.stdio[3] as Writable, child.stdio[4] as Readable);
  async function close(): Promise<void> {
    // Killed at once, a whole Chrome would leave its lock in the system's temporary folder.
    connection.root.send('Browser.close').catch(() => {});
    const timer = setTimeout(kill, CLOSE_MS);
    await ended.finally(() => clearTimeout(timer));
  }

  try {
    const asked = connection.root.send('Browser.getVersion');
    const { product } = await withinTime(asked, START_MS, `no answer in ${START_MS / 1000} s`);
    return { connection, version: product.replace(/.*\//, ''), folder: profile.dir, close };
  } catch (error) {
    await close();
    throw failureOf(error, log);
  }
}
