import type { Survey } from '../browser/facts.ts';
import type { Scene } from '../browser/scene.ts';
import type { Size, Tab } from '../browser/tab.ts';
import { messageOf } from '../report/errors.ts';

/** On the page's own clock: long enough for handlers that wait for the resizing to end. */
const RESIZE_MS = 500;

/** A resize that the head has had and the base has not yet. */
interface Step {
  width: number;
  ms: number;
  /** A script changed the head in answer, so the state of the base may depend on it too. */
  mattered: boolean;
}

export interface Actor {
  tab: Tab;
  url: string;
}

/** The base failed, so the head may still be fine. */
export class BaseFailure extends Error {}

/**
 * The two sides of one page. The base follows the head only when it is needed, and then takes
 * every step that mattered, so that both are in the same state at the same moment.
 */
export class Stage {
  /** Widths at which `goTo` loads the page anew when it passes them. */
  reloads: number[] = [];
  private loadedAt = 0;
  private nudged = false;
  private behind: Step[] = [];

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
      if (!this.base) return undefined;
      for (const { width, ms } of this.behind.splice(0)) {
        await this.base.tab.resize(this.sizeAt(width), ms);
      }
      return await work(this.base);
    } catch (error) {
      throw new BaseFailure(messageOf(error), { cause: error });
    }
  }

  baseScene(thorough: boolean = false): Promise<Scene | undefined> {
    return this.onBase(({ tab }) => tab.scene(thorough));
  }

  load(width: number): Promise<{ head: Survey; base?: Survey }> {
    this.loadedAt = width;
    this.nudged = false;
    this.behind = [];
    return this.both(({ tab, url }) => tab.load(url, this.route, this.sizeAt(width)));
  }

  /** The same page, as it is loaded now, without its base. */
  alone(): Stage {
    const stage = new Stage(this.route, this.head, undefined, this.sizeAt);
    stage.loadedAt = this.loadedAt;
    return stage;
  }

  /** Fires a resize event. Tells whether that alone changed the head, which the next width undoes. */
  async nudge(): Promise<boolean> {
    this.nudged = true;
    const { head } = await this.both(({ tab }) => tab.call('nudge'));
    if (head) await this.both(({ tab }) => tab.settle(RESIZE_MS));
    return head;
  }

  async resize(width: number): Promise<void> {
    if (width === this.head.tab.size.width) return;
    if (!this.nudged) await this.nudge();
    const mattered = await this.head.tab.resize(this.sizeAt(width), RESIZE_MS);
    const skipped = this.behind.at(-1)?.mattered === false ? this.behind.pop() : undefined;
    this.behind.push({ width, ms: RESIZE_MS + (skipped?.ms ?? 0), mattered });
  }

  async goTo(width: number): Promise<void> {
    const segmentOf = (at: number): number => this.reloads.findLastIndex((edge) => edge <= at);
    if (segmentOf(width) === segmentOf(this.loadedAt)) await this.resize(width);
    else await this.load(width);
  }
}
