import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { reapOnKill } from './reaper.ts';

export interface Scratch {
  dir: string;
  remove(): Promise<void>;
}

// A child process that is being stopped may still write into the folder, hence the retries.
const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** The system's `rm` takes a fifth of Node's time. Node then removes, or reports, whatever is left. */
async function removeFolder(dir: string): Promise<void> {
  if (process.platform !== 'win32') {
    await new Promise((resolve) => execFile('/bin/rm', ['-rf', '--', dir], { env: {} }, resolve));
  }
  await rm(dir, REMOVAL);
}

/** A temporary folder that goes when the process ends, by a signal too, unless removed earlier. */
export async function createScratch(): Promise<Scratch> {
  // Synchronous, so that no signal is handled between making the folder and registering it.
  const dir = mkdtempSync(join(realpathSync(tmpdir()), 'lookgate-'));
  const unregister = onExit(() => rmSync(dir, REMOVAL), { alwaysLast: true });
  const cancelReaping = reapOnKill(dir);
  return {
    dir,
    async remove() {
      await removeFolder(dir);
      unregister();
      cancelReaping();
    },
  };
}
