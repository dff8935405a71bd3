import { setTimeout as sleep } from 'node:timers/promises';

interface RushLimits {
  /** A pause of this length between deliveries ends a rush. */
  quietMs: number;
  /** Traffic that lasts longer is the usual load, and jobs must keep up with it. */
  longestMs: number;
}

/** Jobs share the thread that acknowledges, so new ones let a rush of deliveries go first. */
export interface Rush {
  noteDelivery(): void;
  waitOut(): Promise<void>;
}

export function watchForRush(limits: RushLimits = { quietMs: 250, longestMs: 5000 }): Rush {
  // What was refused while the server was down may come at once.
  let began = Date.now();
  let latest = began;
  const timeLeft = (): number =>
    Math.min(latest + limits.quietMs, began + limits.longestMs) - Date.now();
  return {
    noteDelivery() {
      const now = Date.now();
      if (now - latest > limits.quietMs) began = now;
      latest = now;
    },
    async waitOut() {
      while (timeLeft() > 0) await sleep(timeLeft());
    },
  };
}
