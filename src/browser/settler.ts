// Brings a page to rest: its clock moved on, its requests answered, its lazy content loaded.

import type { Survey } from './facts.ts';
import type { PageScript } from './page-script.ts';
import type { Limit } from './time-limit.ts';
import type { Traffic } from './traffic.ts';

// Times on the page's own clock, which costs no real time.
const LOAD_MS = 5000;
const AFTER_WAIT_MS = 1000;
const SCROLL_MS = 300;
/** Rounds after the time is up, for a page that keeps changing by itself. */
const MAX_EXTRA_ROUNDS = 8;
/** An endless feed always has another screen. */
const MAX_SCROLL_STEPS = 80;
const MAX_REDIRECTS = 5;

/** Whether an error only says that the page has gone to another address. */
export function hasLeft(error: unknown): boolean {
  return /navigated|context was destroyed|find context/i.test(String(error));
}

export class Settler {
  private requestsSeen = 0;

  constructor(
    private readonly script: PageScript,
    private readonly traffic: Traffic,
    private readonly limit: Limit,
    private readonly timeoutMs: number,
  ) {}

  survey(): Promise<Survey> {
    return this.script.call('survey', this.traffic.outsideConditions);
  }

  /**
   * Moves the page's clock by `ms`, and on until nothing changes and nothing is in flight.
   * Tells whether the DOM changed.
   */
  async settle(ms: number, needsFrame: boolean = false): Promise<boolean> {
    const deadline = Date.now() + this.timeoutMs;
    let left = ms;
    let frame = needsFrame;
    let mutated = false;
    for (let extra = 0; extra < MAX_EXTRA_ROUNDS; ) {
      if (Date.now() > deadline) throw new Error('the page never came to rest');
      await this.limit(this.traffic.idle());
      frame ||= this.requestsSeen !== this.traffic.requests.length;
      this.requestsSeen = this.traffic.requests.length;

      const round = await this.script.call('advance', left, frame);
      frame = false;
      left -= round.elapsed;
      mutated ||= round.mutated;
      const quiet = !round.changed && this.requestsSeen === this.traffic.requests.length;
      if (left <= 0 && quiet) return mutated;
      if (left <= 0) extra++;
    }
    await this.limit(this.traffic.idle());
    return mutated;
  }

  /** Settles the page, or the page to which it sends the visitor. */
  async arrive(): Promise<Survey> {
    for (let redirects = 0; ; redirects++) {
      try {
        await this.limit(this.traffic.idle());
        await this.script.call('loaded');
        await this.settle(LOAD_MS, true);
        // Such as a splash screen that is about to go.
        const wait = await this.script.call('longWait', LOAD_MS);
        if (wait > 0) await this.settle(wait + AFTER_WAIT_MS);
        return await this.survey();
      } catch (error) {
        if (!hasLeft(error) || redirects >= MAX_REDIRECTS) throw error;
      }
    }
  }

  /** Shows the page screen by screen, so that it loads and reveals what waits to be seen. */
  async scrollThrough(): Promise<void> {
    let step = 1;
    while (await this.script.call('scrollStep', step <= MAX_SCROLL_STEPS ? step : 0)) {
      await this.settle(SCROLL_MS, true);
      step++;
    }
    if (step > 1) await this.settle(AFTER_WAIT_MS, true);
    if (await this.script.call('keepReveals')) await this.settle(0, true);
  }
}
