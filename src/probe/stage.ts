import type { Survey } from '../browser/facts.ts';
import type { Scene } from '../browser/scene.ts';
import type { Size, Tab } from '../browser/tab.ts';
import { messageOf } from '../report/errors.ts';

const NUDGE_MS = 500;

export interface Actor {
  tab: Tab;
  url: string;
}

/** The base failed, so the head may still be fine. */
export class BaseFailure extends Error {}

/** The two sides of one page. They take every step together, and so see the same moments. */
export class Stage {
  /** Widths at which `goTo` loads the page anew when it passes them. */
  reloads: number[] = [];
  private loadedAt = 0;
  private nudged = false;

  constructor(
    readonly route: string,
    readonly head: Actor,
    readonly base: Actor | undefined,
    private readonly sizeAt: (width: number) => Size,
  ) {}

  /** Runs the same work on both sides. */
  async both<T>(work: (actor: Actor) => Promise<T>): Promise<{ head: T; base?: T }> {
    const [head, base] = await Promise.allSettled([work(this.head), this.onBase(work)]);
    if (head.status === 'rejected') throw head.reason;
    if (base.status === 'rejected') throw base.reason;
    return { head: head.value, base: base.value };
  }

  async onBase<T>(work: (actor: Actor) => Promise<T>): Promise<T | undefined> {
    try {
      return this.base && (await work(this.base));
    } catch (error) {
      throw new BaseFailure(messageOf(error), { cause: error });
    }
  }

  baseScene(): Promise<Scene | undefined> {
    return this.onBase(({ tab }) => tab.scene());
  }

  load(width: number): Promise<{ head: Survey; base?: Survey }> {
    this.loadedAt = width;
    this.nudged = false;
    return this.both(({ tab, url }) => tab.load(url, this.route, this.sizeAt(width)));
  }

  /** Fires a resize event. Tells whether that alone changed the head, which the next width undoes. */
  async nudge(): Promise<boolean> {
    this.nudged = true;
    const { head } = await this.both(({ tab }) => tab.call('nudge'));
    if (head) await this.both(({ tab }) => tab.settle(NUDGE_MS));
    return head;
  }

  async resize(width: number): Promise<void> {
    if (width === this.head.tab.size.width) return;
    if (!this.nudged) await this.nudge();
    await this.both(({ tab }) => tab.resize(this.sizeAt(width)));
  }

  async goTo(width: number): Promise<void> {
    const segmentOf = (at: number): number => this.reloads.findLastIndex((edge) => edge <= at);
    if (segmentOf(width) === segmentOf(this.loadedAt)) await this.resize(width);
    else await this.load(width);
  }
}
