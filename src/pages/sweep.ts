import type { Survey } from '../browser/facts.ts';
import type { Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { mediaEdges, scriptEdges } from '../probe/breakpoints.ts';
import { type Plan, planSweep } from '../probe/plan.ts';
import type { Observer, Stop } from './observer.ts';
import type { Settings } from './settings.ts';
import { findTwins, type Sighting, toSightings } from './sightings.ts';

/** Extra widths for finding where containers' queries flip. */
const MAX_REGIME_STOPS = 60;
const NEAR_VIEWPORT_PX = 100;

/** Breakpoints by a script's address, shared by all pages of a run. */
export type ScriptCache = Map<string, Promise<number[]>>;

export interface Sweep {
  plan: Plan;
  /** By ascending width. */
  stops: Stop[];
}

export const firstWidth = ({ range, viewports }: Settings): number =>
  Math.min(range[0], ...viewports);

export async function planFor(
  tab: Tab,
  onLoad: Survey,
  settings: Settings,
  scripts: ScriptCache,
): Promise<Plan> {
  // By now the handlers of resize have run too.
  const survey = await tab.survey();
  const perScript = survey.widthReaders.map((url) => {
    if (!scripts.has(url))
      scripts.set(
        url,
        tab.source(url).then(scriptEdges, () => []),
      );
    return scripts.get(url) ?? [];
  });
  return planSweep({
    range: settings.range,
    viewports: settings.viewports,
    styleEdges: survey.mediaQueries.flatMap(mediaEdges),
    scriptEdges: [
      ...(await Promise.all(perScript)).flat(),
      ...survey.scriptQueries.flatMap(mediaEdges),
    ],
    readsWidthOnLoad: onLoad.widthReaders.length > 0,
    readsLayoutOnLoad: onLoad.readsLayout,
  });
}

/** Where a query flips between two stops, bisects until both sides of it are stops. */
async function refineRegimes(observer: Observer, stops: Stop[]): Promise<void> {
  const limit = stops.length + MAX_REGIME_STOPS;
  for (let index = 1; index < stops.length && stops.length < limit; ) {
    const [low, high] = [stops[index - 1], stops[index]] as [Stop, Stop];
    if (high.width - low.width <= 1 || low.head.regime === high.head.regime) {
      index++;
      continue;
    }
    await observer.stage.goTo(Math.floor((low.width + high.width) / 2));
    stops.splice(index, 0, await observer.observe());
  }
}

function judgeBands({ plan, stops }: Sweep, settings: Settings): void {
  for (const [first, last] of plan.bands) {
    const three = [first - 1, first, last + 1].map((width) =>
      stops.find((stop) => stop.width === width),
    );
    const on = (side: 'head' | 'base'): Sighting[] => {
      const [below, band, above] = three.map((stop) => stop?.[side]);
      if (!below || !band || !above) return [];
      return settings.checks.flatMap((check) =>
        'findInBand' in check
          ? toSightings(check, check.findInBand(below, band, above), band, settings)
          : [],
      );
    };
    const sightings = on('head');
    const base: Scene | undefined = three[1]?.base;
    if (base) findTwins(sightings, on('base'), base);
    for (const stop of stops) {
      if (stop.width >= first && stop.width <= last) stop.sightings.push(...sightings);
    }
  }
}

/** Observes a page that has just loaded at its first width, and then at every width that matters. */
export async function sweep(
  observer: Observer,
  onLoad: Survey,
  settings: Settings,
  scripts: ScriptCache,
): Promise<Sweep> {
  const { stage } = observer;
  const isViewport = (width: number): boolean => settings.viewports.includes(width);
  const start = firstWidth(settings);
  const beforeViewport =
    !isViewport(start) && Math.min(...settings.viewports) - start < NEAR_VIEWPORT_PX;
  const first = await observer.observe({
    atViewport: isViewport(start),
    withBase: true,
    beforeViewport,
  });
  if (settings.range[0] < settings.range[1] && (await stage.nudge())) {
    const known = new Set(first.sightings.map(({ track }) => track));
    const { sightings } = await observer.observe({ beforeViewport });
    first.sightings.push(
      ...sightings.filter(({ track, before }) => !known.has(track) && before === undefined),
    );
  }

  const plan = await planFor(stage.head.tab, onLoad, settings, scripts);
  stage.reloads = plan.reloads;
  const stops = [first];
  for (const width of plan.widths.slice(1)) {
    const withBase = plan.bands.some(([low, high]) => width >= low - 1 && width <= high + 1);
    // A defect that needed the base at the last width mostly needs it at this one.
    const lasts = stops.at(-1)?.sightings.some(({ check }) => !check.steady) ?? false;
    await stage.goTo(width, withBase || isViewport(width) || lasts);
    stops.push(await observer.observe({ atViewport: isViewport(width), withBase }));
  }
  await refineRegimes(observer, stops);
  judgeBands({ plan, stops }, settings);
  return { plan, stops };
}
