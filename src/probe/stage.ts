import type { Action, Way } from '../browser/actions.ts';
import type { Survey } from '../browser/facts.ts';
import type { LoadedPage } from '../browser/log.ts';
import type { Scene } from '../browser/scene.ts';
import type { Size } from '../browser/tab.ts';
import { messageOf } from '../report/errors.ts';
import { type Click, type Clicked, clickUnasked } from './click.ts';
import { download } from './download.ts';
import { type Actor, enter, Follower, type Moment, type Step } from './follower.ts';
import { type Memory, StaleMemory } from './memory.ts';
import { type Question, sceneQuestion } from './questions.ts';

export type { Actor } from './follower.ts';

/** On the page's own clock: long enough for handlers that wait for the resizing to end. */
const RESIZE_MS = 500;

/** A page after a visitor's actions. */
export interface State extends Way {
  /** Such as `after a click on “Menu”`. */
  name: string;
  width: number;
  /** Where the base's elements go by other names. */
  baseActions?: Action[];
}

/** The base failed, so the head may still be fine. */
export class BaseFailure extends Error {}

function asBaseFailure(error: unknown): never {
  throw new BaseFailure(messageOf(error), { cause: error });
}

async function together<T, Base>(
  onHead: Promise<T>,
  onBase: Promise<Base | undefined> | undefined,
): Promise<{ head: T; base?: Base }> {
  const [head, base] = await Promise.allSettled([onHead, onBase]);
  if (head.status === 'rejected') throw head.reason;
  if (base.status === 'rejected') throw base.reason;
  return { head: head.value, base: base.value };
}

/**
 * The two sides of one page. With a memory, the base's tab stays empty for as long as that can
 * answer, so use it only through these methods.
 */
export class Stage {
  /** Widths at which `goTo` loads the page anew when it passes them. */
  reloads: number[] = [];
  private now: Moment = { load: { width: 0, repeat: 0 }, steps: [] };
  private readonly loadedAt: number[] = [];
  /** Since the last load, something was done to the base that no moment tells. */
  private isHandled = false;
  private readonly follower?: Follower;
  /** The stage that brought the tabs to this one's state. It answers until this one moves on. */
  private outer?: Stage;
  /** The memory of that stage, which stays when this one moves on. */
  private outerMemory?: Memory;

  constructor(
    readonly route: string,
    readonly head: Actor,
    readonly base: Actor | undefined,
    private readonly sizeAt: (width: number) => Size,
    readonly memory?: Memory,
  ) {
    this.follower = base && new Follower(base, route, sizeAt);
  }

  /** Runs the same work on both live sides. */
  both<T>(work: (actor: Actor) => Promise<T>): Promise<{ head: T; base?: T }> {
    return together(work(this.head), this.onBase(work));
  }

  onBase<T>(work: (actor: Actor) => Promise<T>): Promise<T | undefined> {
    if (this.outer) return this.outer.onBase(work);
    this.isHandled = true;
    return this.live(work);
  }

  async askBase<T>(question: Question<T>): Promise<T | undefined> {
    if (this.outer) return this.outer.askBase(question);
    const { memory, now } = this;
    const recalled = memory?.recall(now, question);
    if (recalled) return recalled.answer;
    return this.live(async ({ tab }) => {
      const answer = await question.ask(tab);
      if (!this.isHandled) memory?.note(now, question, answer, tab.log);
      return answer;
    });
  }

  async askBoth<T>(
    ofHead: Question<T>,
    ofBase: Question<T> = ofHead,
  ): Promise<{ head: T; base?: T }> {
    const head = ofHead.ask(this.head.tab);
    if (this.memory?.mayRecall(this.now, ofBase)) await head;
    return together(head, this.askBase(ofBase));
  }

  baseScene(thorough: boolean = false): Promise<Scene | undefined> {
    return this.askBase(sceneQuestion(thorough));
  }

  /** What the base has loaded. */
  async baseFiles(): Promise<LoadedPage | undefined> {
    const log = await this.askBase({ name: 'log', ask: async (tab) => tab.log });
    return log && this.memory?.isLive === false ? { log, source: download } : this.base?.tab;
  }

  /** Call when a second look at the base has differed from the first. */
  doubtMemory(): void {
    const memory = this.memory ?? this.outerMemory;
    if (memory) memory.isInDoubt = true;
  }

  /** Throws unless the live base shows at these widths what was recalled. The stage is used up. */
  async verify(widths: number[]): Promise<void> {
    const { memory, follower } = this;
    if (!memory || !follower) return;
    if (!(await memory.holds(follower, widths).catch(asBaseFailure))) throw new StaleMemory();
  }

  async load(width: number): Promise<{ head: Survey; base?: Survey }> {
    await this.leaveOuter();
    const repeat = this.loadedAt.filter((other) => other === width).length;
    this.loadedAt.push(width);
    this.now = { load: { width, repeat }, steps: [] };
    this.isHandled = false;
    return this.askBoth(
      { name: 'load', ask: () => enter(this.head, this.route, this.sizeAt(width)) },
      { name: 'load', ask: async () => this.follower?.survey as Survey },
    );
  }

  /** The same page, as it is loaded now, without its base. */
  alone(): Stage {
    const stage = new Stage(this.route, this.head, undefined, this.sizeAt);
    stage.now = { load: this.now.load, steps: [] };
    return stage;
  }

  /** The same tabs as they are now, which every load takes to a state. */
  inState(state: State): Stage {
    const onBase = { ...state, actions: state.baseActions ?? state.actions };
    const base = this.base && { ...this.base, way: onBase };
    const stage = new Stage(this.route, { ...this.head, way: state }, base, this.sizeAt);
    stage.now = this.now;
    stage.follower?.assume(this.now);
    if (this.memory) stage.outer = this;
    stage.outerMemory = this.memory;
    return stage;
  }

  /** Fires a resize event. Tells whether that alone changed the head, which the next width undoes. */
  async nudge(): Promise<boolean> {
    const { tab } = this.head;
    const changed = await tab.call('nudge');
    if (changed) await tab.settle(RESIZE_MS);
    const ms = changed ? RESIZE_MS : 0;
    this.take({ width: tab.size.width, ms, mattered: true, isNudge: true });
    return changed;
  }

  /** `withBase` moves a live base at the same time, which is quicker where it will be asked. */
  async resize(width: number, withBase: boolean = false): Promise<void> {
    if (width === this.head.tab.size.width) return;
    if (this.now.steps.length === 0) await this.nudge();
    const step = { width, ms: RESIZE_MS, mattered: false };
    this.take(step);
    const follows = withBase && this.memory?.isLive !== false;
    const { head: mattered } = await together(
      this.head.tab.resize(this.sizeAt(width), RESIZE_MS),
      follows ? this.live(async () => {}) : undefined,
    );
    step.mattered = mattered;
  }

  /** Clicks on each side what it has under its own selector. A base without one is left alone. */
  async click(
    selectors: { head: string; base?: string },
    purpose: Click['purpose'],
  ): Promise<{ head: Clicked; base?: Clicked }> {
    const { tab } = this.head;
    const click = { selector: selectors.base, purpose };
    this.take({ width: tab.size.width, ms: 0, mattered: true, click });
    return this.askBoth(
      { name: 'click', ask: () => clickUnasked(tab, { selector: selectors.head, purpose }) },
      { name: 'click', ask: async () => this.follower?.clicked as Clicked },
    );
  }

  async goTo(width: number, withBase: boolean = false): Promise<void> {
    const segmentOf = (at: number): number => this.reloads.findLastIndex((edge) => edge <= at);
    if (segmentOf(width) === segmentOf(this.now.load.width)) await this.resize(width, withBase);
    else await this.load(width);
  }

  /** The base must be where the outer stage has it, and stays out of the memory from here on. */
  private async leaveOuter(): Promise<void> {
    const { outer } = this;
    this.outer = undefined;
    await outer?.onBase(async () => {});
  }

  private take(step: Step): void {
    this.now = { ...this.now, steps: [...this.now.steps, step] };
  }

  private async live<T>(work: (actor: Actor) => Promise<T>): Promise<T | undefined> {
    const { follower, memory } = this;
    if (!follower) return undefined;
    const takesOver = memory && !memory.isLive && memory.widths.length > 0;
    if (memory) memory.isLive = true;
    try {
      await follower.reach(this.now);
      // The work may name elements of a recalled scene, which the page numbers when it is measured.
      if (takesOver) await follower.actor.tab.scene();
      return await work(follower.actor);
    } catch (error) {
      return asBaseFailure(error);
    }
  }
}
