// The base of one page. It follows the head only when it is needed, and then takes every step that
// mattered, so that both are in the same state at the same moment.

import { ActionFailure, follow, type Way } from '../browser/actions.ts';
import type { Survey } from '../browser/facts.ts';
import type { Size, Tab } from '../browser/tab.ts';
import { type Click, type Clicked, clickUnasked } from './click.ts';

export interface Actor {
  tab: Tab;
  url: string;
  /** Taken after every load. */
  way?: Way;
}

export async function enter({ tab, url, way }: Actor, route: string, size: Size): Promise<Survey> {
  const survey = await tab.load(url, route, size);
  if (way) await follow(tab, way);
  return survey;
}

/** A resize that the head has had, or a click. */
export interface Step {
  width: number;
  ms: number;
  /** A script changed the head in answer, so the state of the base may depend on it too. */
  mattered: boolean;
  /** The event alone, with no change of size. */
  isNudge?: boolean;
  click?: Click;
}

/** A state of the page, by the way to it. */
export interface Moment {
  /** `repeat` counts the earlier loads at this width. */
  load: { width: number; repeat: number };
  steps: Step[];
}

export const widthAt = ({ load, steps }: Moment): number => steps.at(-1)?.width ?? load.width;

/** A step that did not matter only adds its time to the next. */
function shortened(steps: Step[]): Step[] {
  const kept: Step[] = [];
  for (const step of steps) {
    const skipped = kept.at(-1)?.mattered === false ? kept.pop() : undefined;
    kept.push({ ...step, ms: step.ms + (skipped?.ms ?? 0) });
  }
  return kept;
}

export function nameOf({ load, steps }: Moment): string {
  const way = shortened(steps).map(({ width, ms, click }) =>
    click ? JSON.stringify(click) : `${width}+${ms}`,
  );
  return [`${load.width}#${load.repeat}`, ...way].join(' ');
}

export class Follower {
  /** Of the last load. */
  survey?: Survey;
  /** Of the last click. */
  clicked?: Clicked;
  private at?: Moment;

  constructor(
    readonly actor: Actor,
    private readonly route: string,
    private readonly sizeAt: (width: number) => Size,
  ) {}

  /** The next moment is reached by a fresh load. */
  reset(): void {
    this.at = undefined;
  }

  /** The tab is there already. */
  assume(moment: Moment): void {
    this.at = moment;
  }

  /** A base that lacks what an action needs stays where it got to. */
  private async load(width: number): Promise<void> {
    const { tab, url, way } = this.actor;
    this.survey = await tab.load(url, this.route, this.sizeAt(width));
    try {
      if (way) await follow(tab, way);
    } catch (error) {
      if (!(error instanceof ActionFailure)) throw error;
    }
  }

  async reach(moment: Moment): Promise<void> {
    const { tab } = this.actor;
    const { load, steps } = moment;
    const taken = this.at?.load === load ? this.at.steps.length : undefined;
    if (taken === undefined) await this.load(load.width);
    this.at = moment;
    for (const { width, ms, isNudge, click } of shortened(steps.slice(taken))) {
      if (click) {
        this.clicked = await clickUnasked(tab, click);
      } else if (isNudge) {
        await tab.call('nudge');
        if (ms > 0) await tab.settle(ms);
      } else {
        await tab.resize(this.sizeAt(width), ms);
      }
    }
  }
}
