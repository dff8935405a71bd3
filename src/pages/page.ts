import type { Survey } from '../browser/facts.ts';
import { selectorOf } from '../browser/naming.ts';
import type { Tab } from '../browser/tab.ts';
import { unanswered } from '../checks/shared/problems.ts';
import { MAX_TILES } from '../probe/camera.ts';
import type { Range } from '../probe/plan.ts';
import { BaseFailure, type Stage } from '../probe/stage.ts';
import { type Confirmed, confirm, severityOf } from './confirm.ts';
import type { Defect } from './defect.ts';
import { Observer } from './observer.ts';
import { createBisector, sampledRanges } from './ranges.ts';
import type { Settings } from './settings.ts';
import { judge, type Suspect } from './status.ts';
import { firstWidth, type ScriptCache, type Sweep, sweep } from './sweep.ts';
import { findVisualChanges, tellVisualChanges } from './visual-changes.ts';

export interface PageContext {
  settings: Settings;
  scripts: ScriptCache;
  wantsPicture(name: string): boolean;
}

export interface PageResult {
  defects: Defect[];
  /** What the check could not see. */
  notes: string[];
  hasDarkStyles: boolean;
}

/** The page sends its visitors to another site, on both sides. */
export class LeavesSite extends Error {}

function problemOnArrival(tab: Tab, survey: Survey): string | undefined {
  if (!survey.url.startsWith(`${tab.log.origin}/`)) return 'it sends visitors to another site';
  return tab.status >= 400 ? `the server answers HTTP ${tab.status}` : undefined;
}

async function arrive(stage: Stage, width: number): Promise<Survey> {
  const surveys = await stage.load(width);
  const problem = problemOnArrival(stage.head.tab, surveys.head);
  const onBase = stage.base && surveys.base && problemOnArrival(stage.base.tab, surveys.base);
  if (problem?.includes('another site') && problem === onBase) throw new LeavesSite(problem);
  if (problem) throw new Error(problem);
  if (onBase) throw new BaseFailure(onBase);
  return surveys.head;
}

function toDefect(
  { suspect, sighting, severity, doubt, picture }: Confirmed,
  widths: Range[],
): Defect {
  const { check, candidate, scene, key } = sighting;
  const element = candidate.box ?? candidate.subject;
  const isDoubted = doubt !== undefined && severity === 'error';
  return {
    rule: check.id,
    key,
    group: suspect.group,
    likenesses: [...new Set(suspect.seen.map((entry) => entry.sighting.likeness))],
    status: suspect.status,
    severity: isDoubted ? 'warning' : severity,
    message: isDoubted ? `${candidate.message}. Only a warning, since ${doubt}` : candidate.message,
    advice: candidate.advice,
    route: scene.log.route,
    widths,
    selector: element && selectorOf(scene.elements, element.index),
    amount: suspect.seen.reduce(
      (most, entry) => Math.max(most, entry.sighting.candidate.amount),
      0,
    ),
    witness: { width: scene.width, track: sighting.track },
    frame: candidate.frame,
    picture,
  };
}

function toOldDefect(suspect: Suspect, { stops }: Sweep, settings: Settings): Defect {
  const familiar = suspect.seen.find(({ width }) => settings.viewports.includes(width));
  const { sighting } = (familiar ?? suspect.seen[0]) as Suspect['seen'][number];
  const confirmed = {
    suspect,
    sighting,
    severity: severityOf(sighting, settings),
    doubt: sighting.candidate.doubt,
  };
  return toDefect(confirmed, sampledRanges(suspect, stops));
}

function notesOn({ stops }: Sweep): string[] {
  const notes = stops.flatMap(({ head, looks }) => [
    ...unanswered(head.log)
      .filter(({ failure }) => failure === 'unreachable' || failure === 'blocked')
      .map(
        ({ url, failure }) =>
          `${new URL(url).host} is ${failure}, so the page was checked without it`,
      ),
    ...(looks?.head.complete === false
      ? [`only its first ${MAX_TILES} screens were compared`]
      : []),
  ]);
  return [...new Set(notes)];
}

/** Checks one page in one variant: sweep, judge, confirm, and tell what else looks different. */
export async function checkPage(stage: Stage, context: PageContext): Promise<PageResult> {
  const { settings, scripts } = context;
  const observer = new Observer(stage, settings);
  const survey = await arrive(stage, firstWidth(settings));
  const swept = await sweep(observer, survey, settings, scripts);

  const suspects = judge(swept.stops);
  const probing = { ...context, observer };
  const confirmed = await confirm(
    suspects.filter(({ status }) => status === 'new'),
    probing,
  );
  const bisect = createBisector(observer, swept.stops);
  const defects: Defect[] = [];
  for (const defect of confirmed) defects.push(toDefect(defect, await bisect(defect.suspect)));

  const changes = await findVisualChanges(stage, swept, settings);
  defects.push(...(await tellVisualChanges(changes, confirmed, swept, probing)));
  for (const suspect of suspects) {
    if (suspect.status === 'existing') defects.push(toOldDefect(suspect, swept, settings));
  }
  return { defects, notes: notesOn(swept), hasDarkStyles: survey.hasDarkStyles };
}
