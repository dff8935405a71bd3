// Plays one scenario at one width, on the head and in step with it on the base.

import { type Action, ActionFailure, describeAction, perform } from '../browser/actions.ts';
import type { Tab } from '../browser/tab.ts';
import type { Annotation } from '../images/annotation.ts';
import type { Defect } from '../pages/defect.ts';
import type { PageContext } from '../pages/page.ts';
import { checkState, knownAtRest } from '../pages/state.ts';
import type { Stage, State } from '../probe/stage.ts';
import { type Attempt, assert } from './assert.ts';
import type { Assertion, Scenario, Step, StepAction } from './contract.ts';
import { nameOfPart } from './contract.ts';
import { expectationOf, expectationOfAction } from './expectation.ts';
import { pictureFailure } from './picture.ts';

const NOT_THERE = /is not (on the page|visible)$/;

/** What came of one action or assertion. */
export interface Result {
  step: Step;
  part: StepAction | Assertion;
  expected: string;
  /** Absent where an earlier action failed. */
  attempt?: Attempt;
  failsOnBase?: boolean;
  picture?: Annotation;
  /** Absent for the page as it loads. */
  state?: State;
}

export interface Performance {
  results: Result[];
  /** What the page checks found after the steps. */
  defects: Defect[];
}

async function act(tab: Tab, action: Action): Promise<Attempt> {
  try {
    await perform(tab, action);
    return { passes: true, measured: 'done' };
  } catch (error) {
    if (!(error instanceof ActionFailure)) throw error;
    return { passes: false, measured: error.message, isMissing: NOT_THERE.test(error.message) };
  }
}

export function describeFailure({ part, expected, attempt }: Result): string {
  const name = nameOfPart(part);
  const lead = name ? `“${name}” fails: expected` : 'Expected';
  return `${lead} ${expected}, but ${attempt?.measured}`;
}

class Player {
  readonly results: Result[] = [];
  readonly defects: Defect[] = [];
  private state?: State;
  private known = new Set<string>();
  private isStuck = false;
  private isBaseStuck = false;

  constructor(
    private readonly stage: Stage,
    private readonly width: number,
    private readonly context: PageContext,
  ) {}

  async open(): Promise<void> {
    const { stage, width, context } = this;
    await stage.load(width);
    const [narrowest, widest] = context.settings.range;
    if (width >= narrowest && width <= widest) {
      this.known = await knownAtRest(stage.alone(), context);
      return;
    }
    // The page's own check has not been at this width.
    await stage.onBase(async () => {});
    const found = await checkState(stage, { name: '', actions: [], width }, context, this.known);
    this.defects.push(...found.map((defect) => ({ ...defect, state: undefined })));
  }

  async take(step: Step): Promise<void> {
    const { action, assertions } = step;
    if (action) await this.act(step, action);
    for (const part of assertions) {
      await this.try({ step, part, expected: expectationOf(part) }, (tab) => assert(tab, part));
    }
    if (!action || !this.state || this.isStuck) return;
    const stage = this.isBaseStuck ? this.stage.alone() : this.stage;
    this.defects.push(...(await checkState(stage, this.state, this.context, this.known)));
  }

  private async act(step: Step, part: StepAction): Promise<void> {
    const work = (tab: Tab): Promise<Attempt> => act(tab, part);
    if (!(await this.try({ step, part, expected: expectationOfAction(part) }, work))) {
      this.isStuck = true;
      return;
    }
    this.isBaseStuck = await this.failsOnBase(work);
    const actions = [...(this.state?.actions ?? []), part];
    this.state = { name: `after ${describeAction(part)}`, actions, width: this.width };
  }

  private async failsOnBase(work: (tab: Tab) => Promise<Attempt>): Promise<boolean> {
    if (this.isBaseStuck) return true;
    return (await this.stage.onBase(({ tab }) => work(tab)))?.passes === false;
  }

  private async try(result: Result, work: (tab: Tab) => Promise<Attempt>): Promise<boolean> {
    this.results.push(result);
    if (this.isStuck) return false;
    const { tab } = this.stage.head;
    result.state = this.state;
    const attempt = await work(tab);
    result.attempt = { ...attempt, measured: tab.mask(attempt.measured) };
    if (result.attempt.passes) return true;
    result.picture = await pictureFailure(tab, describeFailure(result), result.attempt);
    result.failsOnBase = await this.failsOnBase(work);
    return false;
  }
}

export async function play(
  stage: Stage,
  { steps }: Scenario,
  width: number,
  context: PageContext,
): Promise<Performance> {
  const player = new Player(stage, width, context);
  await player.open();
  for (const step of steps) await player.take(step);
  return player;
}
