import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../../report/errors.ts';

const MACOS_O_EXLOCK = 0x20;
const TRIES = 10;

async function lockOnMacOs(path: string): Promise<FileHandle | undefined> {
  const flags = constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | MACOS_O_EXLOCK;
  return open(path, flags).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EAGAIN') throw error;
    return undefined;
  });
}

/** Node has no flock. The lock belongs to the open file, so it outlasts the program that took it. */
async function lockOnLinux(path: string): Promise<FileHandle | undefined> {
  const file = await open(path, 'a');
  const flock = spawn('flock', ['-n', '3'], { stdio: ['ignore', 'ignore', 'ignore', file.fd] });
  const [code] = await once(flock, 'exit').catch(() => []);
  if (code === 0) return file;
  await file.close();
  if (code === 1) return undefined;
  throw new UsageError(
    'queue-lock',
    `flock could not lock ${path}. ` +
      'Install util-linux and keep LOOKGATE_DATA_DIR on a local disk, or set REDIS_URL.',
  );
}

/** Held until the file is closed. The kernel lets go when the process dies, in any container. */
export async function lockFolder(folder: string): Promise<FileHandle> {
  const lock = process.platform === 'darwin' ? lockOnMacOs : lockOnLinux;
  for (let tries = 0; tries < TRIES; tries++) {
    const file = await lock(join(folder, 'lock'));
    if (file) return file;
    // A process that was just killed takes a moment to go.
    await sleep(200);
  }
  throw new UsageError(
    'queue-in-use',
    `Another Lookgate process is using the queue in ${folder}. ` +
      'Stop it, or set REDIS_URL to share a queue between processes.',
  );
}
