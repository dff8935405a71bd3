import { utimes } from 'node:fs/promises';

const TOUCH_MS = 30_000;

/** Renews a folder's time while `work` runs, so that no worker takes it for a killed run's. */
export async function keepFresh<T>(
  folder: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const touch = (): Promise<void> => utimes(folder, new Date(), new Date()).catch(() => {});
  const touching = setInterval(touch, TOUCH_MS);
  try {
    return await work(folder);
  } finally {
    clearInterval(touching);
  }
}
