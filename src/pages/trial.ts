// Measures one defect again, on the head with some of its differences undone.

import { ActionFailure } from '../browser/actions.ts';
import { hasFailed } from '../browser/log.ts';
import { type Box, isInside, type Scene } from '../browser/scene.ts';
import type { BandCheck, Check } from '../checks/check.ts';
import { normaliseAddress, normaliseMessage } from '../checks/shared/problems.ts';
import { counterpart } from '../compare/match.ts';
import type { Difference } from '../probe/blame/difference.ts';
import type { Result, Trial } from '../probe/blame/search.ts';
import { loadWithout, undoneFiles } from '../probe/blame/undo.ts';
import type { Stage } from '../probe/stage.ts';
import type { Defect, Witness } from './defect.ts';
import { Observer, type Stop } from './observer.ts';
import type { Settings } from './settings.ts';
import { isWorse, type Sighting, sight, toSightings } from './sightings.ts';

export interface Experiment {
  /** The page with nothing undone. */
  control: Stop;
  sighting: Sighting;
  trial: Trial;
  /** Measures the page as it is now, with the base at the same width. */
  look(): Promise<Result>;
  /** Whether an edit of a file ends the defect and brings no other. Ends the experiment. */
  mends(edit: Difference): Promise<boolean>;
}

export const isNew = (sighting: Sighting): boolean =>
  sighting.before === undefined || isWorse(sighting);

function troublesOf(scene: Scene | undefined): string[] {
  if (!scene) return [];
  const { problems, requests, origin } = scene.log;
  const failed = requests.filter((request) => !request.outside && hasFailed(request));
  return [
    ...problems.map(({ message }) => normaliseMessage(message, origin)),
    ...failed.map(({ url }) => normaliseAddress(url, origin)),
  ];
}

async function sightBand(
  check: BandCheck,
  { widths }: Defect,
  stage: Stage,
  settings: Settings,
): Promise<Stop> {
  const { tab } = stage.head;
  const { width } = tab.size;
  const [first, last] = widths.find(([from, to]) => from <= width && width <= to) ?? [width, width];
  const sceneAt = async (at: number): Promise<Scene> => {
    await tab.resize(settings.sizeAt(at), 0);
    return tab.scene();
  };
  const [below, above, head] = [
    await sceneAt(first - 1),
    await sceneAt(last + 1),
    await sceneAt(width),
  ];
  const sightings = toSightings(check, check.findInBand(below, head, above), head, settings);
  return { width, head, base: await stage.baseScene(), sightings };
}

/** With a cause undone in part, a check may name the same defect by an element in or around it. */
function isSame(original: Sighting, other: Sighting): boolean {
  if (other.group === original.group) return true;
  const [was, now] = [original.candidate.box, other.candidate.box];
  if (!was || !now || original.candidate.identity) return false;
  const twin: Box | undefined = counterpart(now, original.scene, other.scene);
  return twin ? isInside(twin, was) || isInside(was, twin) : other.key === original.key;
}

/** Undefined if a fresh load does not show the defect, since then no undoing can prove anything. */
export async function prepareExperiment(
  defect: Defect,
  witness: Witness,
  check: Check,
  stage: Stage,
  settings: Settings,
): Promise<Experiment | undefined> {
  const observe = (): Promise<Stop> => {
    if ('findInBand' in check) return sightBand(check, defect, stage, settings);
    const observer = new Observer(stage, { ...settings, checks: [check] });
    return observer.observe({ withBase: true, repaint: new Set([witness.track]) });
  };

  await stage.head.tab.substitute(new Map());
  await stage.load(witness.width);
  const control = await observe();
  const news = control.sightings.filter(isNew);
  const sighting =
    news.find(({ track }) => track === witness.track) ??
    news.find(({ group }) => group === defect.group);
  if (!sighting) return undefined;
  const others = new Set(
    news.map(({ group }) => group).filter((group) => group !== sighting.group),
  );
  const knownTroubles = new Set([...troublesOf(control.head), ...troublesOf(control.base)]);

  const numbers = new Map<Difference, number>();
  const stops = new Map([['', control]]);
  async function stopWithout(undone: Difference[]): Promise<Stop> {
    for (const one of undone) numbers.set(one, numbers.get(one) ?? numbers.size);
    const name = undone
      .map((one) => numbers.get(one))
      .sort()
      .join();
    if (!stops.has(name)) {
      await loadWithout(undone, stage.head);
      stops.set(name, await observe());
    }
    return stops.get(name) as Stop;
  }

  function resultOf({ head, sightings }: Stop): Result {
    const own = sightings.filter((one) => isNew(one) && !others.has(one.group));
    if (own.some((one) => isSame(sighting as Sighting, one))) return 'present';
    return troublesOf(head).every((trouble) => knownTroubles.has(trouble)) ? 'gone' : 'broken';
  }
  const trial: Trial = (undone) =>
    stopWithout(undone).then(resultOf, (error) => {
      // Without these differences, the state cannot be reached.
      if (error instanceof ActionFailure) return 'broken';
      throw error;
    });

  async function mends(edit: Difference): Promise<boolean> {
    const groupsIn = (scene: Scene | undefined): string[] =>
      scene ? sight(scene, settings.checks, settings).map(({ group }) => group) : [];
    const known = new Set([...groupsIn(control.head), ...groupsIn(control.base)]);
    if ((await trial([edit])) !== 'gone') return false;
    const stop = await stopWithout([edit]);
    if (groupsIn(stop.head).some((group) => !known.has(group))) return false;

    // Another line may make the same defect at other widths.
    await stage.head.tab.substitute(undoneFiles([edit]));
    const ends = defect.widths.flat();
    for (const width of new Set([Math.min(...ends), Math.max(...ends)])) {
      if (width === witness.width) continue;
      await stage.load(width);
      if (resultOf(await observe()) !== 'gone') return false;
    }
    return true;
  }
  return { control, sighting, trial, mends, look: () => observe().then(resultOf) };
}
