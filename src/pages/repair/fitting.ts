// Tries remedies and attempts in the live page, at the widths that tell.

import { enter } from '../../probe/follower.ts';
import type { Inquest } from './case.ts';
import { createJudge, type Judge, type Verdict } from './judge.ts';
import type { Attempt, Case } from './remedy.ts';
import { endsOf, holds } from './span.ts';
import { withEdits } from './splices.ts';

/** On the page's own clock. */
const SETTLE_MS = 500;
const LONG_SPAN_PX = 300;

export type Verdicts = Map<number, Verdict>;

/** The witness first, then the defect's ends and middle, and the widths that people look at. */
function widthsFor(found: Case, viewports: number[]): number[] {
  const [first, last] = endsOf(found);
  const middle = last - first > LONG_SPAN_PX ? [Math.round((first + last) / 2)] : [];
  const others = [first, last, ...middle, ...viewports, found.range[0]].sort((a, b) => a - b);
  return [...new Set([found.head.width, ...others])];
}

/** The head's tab, with a judge for each width. */
export class Fitting {
  readonly widths: number[];
  private readonly judges = new Map<number, Judge>();

  constructor(
    private readonly inquest: Inquest,
    private readonly found: Case,
  ) {
    this.widths = widthsFor(found, inquest.settings.viewports);
  }

  /** Takes both sides to a width, and learns how the page is there without a repair. */
  async visit(width: number): Promise<void> {
    const { stage, settings } = this.inquest;
    await this.found.tab.call('tryCss', '');
    await stage.resize(width);
    if (this.judges.has(width)) return;
    const sides = { head: await this.found.tab.scene(true), base: await stage.baseScene() };
    this.judges.set(width, createJudge(this.found.sighting, sides, settings));
  }

  /** Quick, at the width that is being visited. No script sees it. */
  async preview(css: string): Promise<Verdict> {
    await this.found.tab.call('tryCss', css);
    return this.judge(true);
  }

  /** Ends the visits: the base stays at the witness from now on. */
  async rewind(): Promise<void> {
    await this.inquest.stage.resize(this.found.head.width);
  }

  /** Loads the page with the edits. Undefined if it is unsound at one of the widths. */
  async prove({ edits, css, keeps }: Attempt, widths: number[]): Promise<Verdicts | undefined> {
    const { stage, settings, experiment } = this.inquest;
    const { tab, files, head } = this.found;
    const texts = new Map<string, string>();
    for (const { url, path, text } of css === undefined ? files : []) {
      const own = edits.filter((edit) => edit.path === path);
      if (own.length > 0) texts.set(url, withEdits(text, own));
    }
    await tab.substitute(texts);
    await enter(stage.head, stage.route, settings.sizeAt(head.width));
    if (css !== undefined) {
      await tab.call('tryCss', css);
      await tab.settle(SETTLE_MS, true);
    }
    if ((await experiment.look()) !== 'gone') return undefined;

    const alone = stage.alone();
    let isKept = keeps === undefined;
    const verdicts: Verdicts = new Map();
    for (const width of widths) {
      await alone.resize(width);
      const verdict = await this.judge(false);
      if (!verdict.isSound) return undefined;
      verdicts.set(width, verdict);
      if (keeps && holds(keeps.widths, width)) isKept ||= await this.shows(keeps.selector);
    }
    return isKept ? verdicts : undefined;
  }

  private async shows(selector: string): Promise<boolean> {
    const { tab } = this.found;
    const { boxOf } = await tab.scene();
    const [matches = []] = await tab.call('matching', [selector]);
    return matches.some((index) => boxOf.get(index)?.shown);
  }

  private async judge(isRestyled: boolean): Promise<Verdict> {
    const scene = await this.found.tab.scene(isRestyled);
    return (this.judges.get(this.found.tab.size.width) as Judge)(scene);
  }
}
