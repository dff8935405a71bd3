// Reasons why a confirmed defect may still not be the change's fault.

import type { Scene } from '../browser/scene.ts';
import { unanswered } from '../checks/shared/problems.ts';
import { isFontRequest, missingFont, sceneWithFonts } from '../probe/fonts.ts';
import type { Stage } from '../probe/stage.ts';
import type { Stop } from './observer.ts';
import type { Settings } from './settings.ts';
import { isWorse, type Sighting, sight } from './sightings.ts';

const CAUSED_BY_SCRIPTS = /^(page-error|console-error|blank-page|error-screen)$/;

/** A stylesheet or script from another host that only the head asks for, and did not get. */
function newlyMissing(type: string, head: Scene, base: Scene | undefined): string | undefined {
  const old = new Set(base ? unanswered(base.log).map(({ url }) => url) : []);
  const request = unanswered(head.log).find((candidate) => {
    const matters = candidate.failure !== 'analytics' && !isFontRequest(candidate);
    return candidate.type === type && matters && !old.has(candidate.url);
  });
  return request && `a ${type.toLowerCase()} from ${new URL(request.url).host} did not load`;
}

export async function doubtOf(
  sighting: Sighting,
  stop: Stop,
  stage: Stage,
  settings: Settings,
): Promise<string | undefined> {
  const { check, candidate } = sighting;
  if (candidate.doubt) return candidate.doubt;
  if (sighting.isCopy) return 'it repeats a defect that a like element already has';
  if (CAUSED_BY_SCRIPTS.test(check.id)) return newlyMissing('Script', stop.head, stop.base);
  if (!check.dependsOnFont) return undefined;

  const unstyled = newlyMissing('Stylesheet', stop.head, stop.base);
  const font = missingFont(stop.head);
  if (unstyled || !font) return unstyled;
  const withFonts = sight(await sceneWithFonts(stage.head.tab, stop.head), [check], settings);
  const remains = withFonts.some(
    (other) =>
      other.group === sighting.group &&
      (sighting.before === undefined || isWorse({ ...other, before: sighting.before })),
  );
  return remains
    ? undefined
    : `a font from ${new URL(font.url).host} did not load, and the text may fit in it`;
}
