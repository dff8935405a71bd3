import type { Survey } from '../browser/facts.ts';
import { selectorOf } from '../browser/naming.ts';
import { absentBackendNotes, unanswered } from '../checks/shared/problems.ts';
import type { Sources } from '../probe/blame/sources.ts';
import { MAX_TILES } from '../probe/camera.ts';
import type { Range } from '../probe/plan.ts';
import type { Stage } from '../probe/stage.ts';
import { type Confirmed, confirm, severityOf } from './confirm.ts';
import type { Defect } from './defect.ts';
import type { Inventory } from './inventory.ts';
import { Observer, type Stop } from './observer.ts';
import { createBisector, sampledRanges } from './ranges.ts';
import type { Settings } from './settings.ts';
import { judge, type Suspect } from './status.ts';
import { type ScriptCache, type Sweep, sweep } from './sweep.ts';
import { findVisualChanges, tellVisualChanges } from './visual-changes.ts';

export interface PageContext {
  settings: Settings;
  scripts: ScriptCache;
  /** Whether a defect of this name gets a picture here. Only the first page that has it does. */
  wantsPicture(name: string): boolean;
  /** The change's files. Absent in a scan. */
  readSources?(): Promise<Sources>;
  /** Present for a fix. */
  inventory?: Inventory;
  variant?: string;
}

export interface PageResult {
  defects: Defect[];
  /** What the check could not see. */
  notes: string[];
  hasDarkStyles: boolean;
}

export function toDefect(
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
    stack: candidate.stack,
    picture,
  };
}

export function toOldDefect(suspect: Suspect, stops: Stop[], settings: Settings): Defect {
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
    ...absentBackendNotes(head.log),
    ...(looks?.head.complete === false
      ? [`only its first ${MAX_TILES} screens were compared`]
      : []),
  ]);
  return [...new Set(notes)];
}

/** Checks a page that has just loaded: sweep, judge, confirm, and tell what else looks different. */
export async function checkPage(
  stage: Stage,
  survey: Survey,
  context: PageContext,
): Promise<PageResult> {
  const { settings, scripts } = context;
  const observer = new Observer(stage, settings);
  const swept = await sweep(observer, survey, settings, scripts);
  await context.inventory?.note({ route: stage.route, variant: context.variant }, swept.stops);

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
    if (suspect.status === 'existing') defects.push(toOldDefect(suspect, swept.stops, settings));
  }
  return { defects, notes: notesOn(swept), hasDarkStyles: survey.hasDarkStyles };
}
