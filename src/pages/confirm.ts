// Sees each new defect a second time before it is reported: by a fresh load if it would block.

import { blankPage } from '../checks/blank-page.ts';
import type { Annotation } from '../images/annotation.ts';
import type { Sources } from '../probe/blame/sources.ts';
import { pictureDefect } from '../probe/picture.ts';
import { holds } from '../probe/prove.ts';
import type { Severity } from '../report/schema.ts';
import { doubtOf } from './doubts.ts';
import type { Observer, Stop } from './observer.ts';
import type { Settings } from './settings.ts';
import { isWorse, type Sighting } from './sightings.ts';
import { isOf, type Suspect } from './status.ts';
import { firstWidth } from './sweep.ts';

/** Elements of one defect whose pixels are tried before it is given up. */
const MAX_WITNESSES = 3;
/** On the page's own clock: how much longer a blank page gets, in case it is a splash screen. */
const PATIENCE_MS = 10_000;
const AFTER_RESIZE = 'it shows only after the window is resized';
const NOT_AGAIN = 'it did not happen again on a fresh load';

/** In the order in which they run: the swept page is used up by the first load. */
const WAYS = ['swept', 'fresh', 'resized'] as const;

interface Attempt {
  way: (typeof WAYS)[number];
  width: number;
}

export interface Confirmed {
  suspect: Suspect;
  sighting: Sighting;
  severity: Severity;
  doubt?: string;
  picture?: Annotation;
}

export interface ConfirmContext {
  observer: Observer;
  settings: Settings;
  wantsPicture(name: string): boolean;
  readSources?(): Promise<Sources>;
}

export function severityOf({ check, candidate }: Sighting, settings: Settings): Severity {
  return settings.severityOf(check.id, candidate.severity ?? check.severity);
}

function attemptsFor({ telling }: Suspect, { observer, settings }: ConfirmContext): Attempt[] {
  const gain = ({ sighting }: Suspect['seen'][number]): number =>
    sighting.candidate.amount - (sighting.before ?? 0);
  const worst = telling.reduce((a, b) => (gain(b) > gain(a) ? b : a));
  // A familiar width makes the clearest picture, and other defects share its load.
  const familiar = settings.viewports.find((width) =>
    telling.some((entry) => entry.width === width && gain(entry) >= Math.min(24, gain(worst) / 2)),
  );
  const widths = [...new Set([familiar ?? worst.width, worst.width])];
  const severity = severityOf(worst.sighting, settings);
  if (severity !== 'error' && !settings.wouldBlock(severity)) {
    return widths.map((width) => ({ way: 'swept', width }));
  }
  const fresh = widths.map((width): Attempt => ({ way: 'fresh', width }));
  // A state is reached at one width.
  return observer.stage.head.way ? fresh : [...fresh, { way: 'resized', width: worst.width }];
}

async function arrange(
  { way, width }: Attempt,
  { observer, settings }: ConfirmContext,
): Promise<void> {
  const { stage } = observer;
  if (way === 'swept') return stage.goTo(width);
  await stage.load(way === 'fresh' ? width : firstWidth(settings));
  if (way === 'fresh') return;
  await stage.nudge();
  await stage.resize(width);
}

const isNews = (sighting: Sighting): boolean => sighting.before === undefined || isWorse(sighting);

async function findWitness(
  suspect: Suspect,
  stop: Stop,
  { observer }: ConfirmContext,
): Promise<Sighting | undefined> {
  const [first] = suspect.telling;
  // Judged from three widths, so there is nothing to see again at one.
  if (first && 'findInBand' in first.sighting.check) return first.sighting;

  const witnesses = stop.sightings
    .filter((sighting) => isOf(suspect, sighting))
    .filter(isNews)
    .sort(
      (a, b) =>
        Number(!!(a.isCopy || a.candidate.doubt)) - Number(!!(b.isCopy || b.candidate.doubt)),
    );
  for (const witness of witnesses.slice(0, MAX_WITNESSES)) {
    let proved = true;
    for (const proof of witness.candidate.proofs ?? []) {
      proved &&= await holds(observer.stage.head.tab, proof);
    }
    if (proved) return witness;
  }
  return undefined;
}

async function settle(
  suspect: Suspect,
  sighting: Sighting,
  attempt: Attempt,
  stop: Stop,
  context: ConfirmContext,
): Promise<Confirmed> {
  const { observer, settings } = context;
  const severity = severityOf(sighting, settings);
  const { stage } = observer;
  let doubt = attempt.way === 'resized' ? AFTER_RESIZE : undefined;
  if (attempt.way === 'fresh') doubt = await doubtOf(sighting, stop, stage, settings);
  // Whichever of these ends up speaking for the finding has a picture.
  const kind = JSON.stringify([suspect.group, severity, !doubt, !stage.base]);
  const picture = context.wantsPicture(kind)
    ? await pictureDefect(stage, sighting.candidate, stop.head, stop.base)
    : undefined;
  return { suspect, sighting, severity, doubt, picture };
}

/** Returns the suspects that hold. The others were artefacts of the sweep, or cannot be seen. */
export async function confirm(suspects: Suspect[], context: ConfirmContext): Promise<Confirmed[]> {
  const { observer, settings } = context;
  const pending = new Map(suspects.map((suspect) => [suspect, attemptsFor(suspect, context)]));
  const confirmed: Confirmed[] = [];
  const mayStillBeLoading = suspects.some(({ seen }) => seen[0]?.sighting.check === blankPage);

  for (;;) {
    const nexts = [...pending.values()].flatMap((attempts) => attempts.slice(0, 1));
    const [attempt] = nexts.sort(
      (a, b) => WAYS.indexOf(a.way) - WAYS.indexOf(b.way) || a.width - b.width,
    );
    if (!attempt) break;
    const due = [...pending].filter(
      ([, [next]]) => next?.way === attempt.way && next.width === attempt.width,
    );

    await arrange(attempt, context);
    if (mayStillBeLoading) await observer.stage.both(({ tab }) => tab.settle(PATIENCE_MS));
    const tracks = due.flatMap(([{ telling }]) => telling.map(({ sighting }) => sighting.track));
    const stop = await observer.observe({ withBase: true, repaint: new Set(tracks) });
    for (const [suspect, attempts] of due) {
      attempts.shift();
      const witness = await findWitness(suspect, stop, context);
      if (witness) confirmed.push(await settle(suspect, witness, attempt, stop, context));
      // It is there on a fresh load, and either old or not to be seen: no resize will change that.
      const here = stop.sightings.filter((sighting) => isOf(suspect, sighting));
      if (witness || (here.length > 0 && attempts[0]?.way === 'resized')) pending.delete(suspect);
      if (!witness && here.some((sighting) => !isNews(sighting))) observer.stage.doubtMemory();
    }
  }

  for (const suspect of pending.keys()) {
    const sighting = suspect.telling[0]?.sighting;
    const wasLogged = sighting?.check.steady && !sighting.candidate.box;
    if (wasLogged)
      confirmed.push({
        suspect,
        sighting,
        severity: severityOf(sighting, settings),
        doubt: NOT_AGAIN,
      });
  }
  return confirmed;
}
