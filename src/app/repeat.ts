import { setTimeout as sleep } from 'node:timers/promises';

interface Chore {
  run(): Promise<void>;
  onError(error: unknown): void;
  pauseMs: number;
}

/** Now, and after each pause until the signal fires. Two turns never overlap. */
export async function repeat(chore: Chore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await chore.run().catch((error) => {
      if (!signal.aborted) chore.onError(error);
    });
    await sleep(chore.pauseMs, undefined, { signal }).catch(() => {});
  }
}
