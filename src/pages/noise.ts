// Tells a visual change from what a page does differently on every load.

import { type Box, closest } from '../browser/scene.ts';
import { compareLooks, type VisualChange } from '../compare/visual.ts';
import type { Sources } from '../probe/blame/sources.ts';
import type { Stage } from '../probe/stage.ts';
import type { ConfirmContext } from './confirm.ts';
import { takeLooks } from './observer.ts';
import { addressIn, placeOf, type SeenChange } from './seen-change.ts';
import type { Sweep } from './sweep.ts';

/** The page's elements show it, and not only its pixels or its geometry. */
const isFact = ({ kind }: VisualChange): boolean => /^(added|removed|text|style)$/.test(kind);

/** Markup that is the same on both sides under other styles: nothing random does that. */
function isFromStylesheet({ kind, base, head }: VisualChange): boolean {
  const markup = (box: Box | undefined): string =>
    JSON.stringify([box?.element.classes, box?.element.attributes]);
  return kind === 'style' && markup(base) === markup(head);
}

/** The change wrote these words, where it took the old ones away. */
export function isRewording(
  before: string,
  after: string,
  changed: { base: string; head: string }[],
): boolean {
  // Any diff may happen to trade the digits that a counter shows.
  if (![before, after].every((text) => /\p{L}{3}/u.test(text))) return false;
  const gains = (from: string, to: string, words: string): boolean =>
    to.split(words).length > from.split(words).length;
  return changed.some(
    (file) => gains(file.base, file.head, after) && gains(file.head, file.base, before),
  );
}

const isFromDiff = ({ kind, base, head }: VisualChange, { changed }: Sources): boolean =>
  kind === 'text' && isRewording(base?.element.text ?? '', head?.element.text ?? '', changed);

/** Loads both sides again, and drops what also differs between two loads of one side. */
export async function dropNoise(
  seen: SeenChange[],
  stage: Stage,
  { plan }: Sweep,
  { settings, readSources }: Pick<ConfirmContext, 'settings' | 'readSources'>,
): Promise<SeenChange[]> {
  const sources = seen.some(({ change }) => change.kind === 'text') && (await readSources?.());
  const isCertain = ({ change }: SeenChange): boolean =>
    isFromStylesheet(change) || (!!sources && isFromDiff(change, sources));
  const doubted = new Set(seen.filter((entry) => !isCertain(entry)));
  const widths = [...doubted].map(({ width }) => width);
  if (doubted.size === 0) return seen;
  const { mask } = settings.config;
  const noise = new Set<SeenChange>();

  await stage.load(plan.widths[0] as number);
  // The same steps as the first time, so that the pages are at the same moment.
  for (const width of plan.widths.filter((step) => step <= Math.max(...widths))) {
    await stage.goTo(width);
    const here = [...doubted].filter((entry) => entry.width === width);
    const first = here[0]?.looks;
    const base = first && (await stage.baseScene());
    if (!first || !base) continue;
    const again = await takeLooks(stage, await stage.head.tab.scene(), base, mask);

    const unsteady = await compareLooks({ base: first.base, head: again.base }, mask);
    const noisy = new Set(unsteady.map((change) => change.base));
    const noisyFacts = new Set(unsteady.filter(isFact).map((change) => change.base));
    const growing = new Set(
      unsteady
        .filter((change) => !change.base)
        .map((change) => addressIn(change.head?.parent, base)),
    );
    for (const change of unsteady) {
      if (!change.head && change.base?.parent)
        growing.add(addressIn(change.base.parent, first.base.scene));
    }
    const repeated = new Set(
      (await compareLooks(again, mask)).map((change) => {
        const { box, scene } = placeOf({ width, looks: again, change });
        return addressIn(box, scene);
      }),
    );
    for (const entry of here) {
      const { box, scene } = placeOf(entry);
      const isInNoisyList =
        !(entry.change.base && entry.change.head) && growing.has(addressIn(box.parent, scene));
      // Stray pixels around an element say nothing against a change of its words or styles.
      const unsteadyBoxes = isFact(entry.change) ? noisyFacts : noisy;
      const isNoisy = closest(entry.change.base, (step) => unsteadyBoxes.has(step)) !== undefined;
      if (isNoisy || isInNoisyList || !repeated.has(addressIn(box, scene))) noise.add(entry);
    }
  }
  if (noise.size > 0) stage.doubtMemory();
  return seen.filter((entry) => !noise.has(entry));
}
