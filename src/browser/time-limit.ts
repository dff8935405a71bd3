import type { BrowserWindow } from './chromium/window.ts';
import type { Traffic } from './traffic.ts';

export type Limit = <T>(work: Promise<T>) => Promise<T>;

/** Work on a page ends in time, and at once if the page dies. */
export function createLimit(window: BrowserWindow, traffic: Traffic, timeoutMs: number): Limit {
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const die = (reason: string): void => {
    death ??= new Error(reason);
    for (const reject of waiting) reject(death);
  };
  window.on('gone', die);

  return (work) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const request = traffic.waitingFor();
        const cause = request ? `, waiting for ${new URL(request).pathname}` : '';
        fail(new Error(`the page did not answer within ${timeoutMs / 1000} s${cause}`));
      }, timeoutMs);
      const end = (): void => {
        clearTimeout(timer);
        waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        end();
        reject(death ?? error);
      };
      waiting.add(fail);
      work.then(resolve, fail).finally(end);
      if (death) fail(death);
    });
}
