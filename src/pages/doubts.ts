// Reasons why a confirmed defect may still not be the change's fault.

import { isMedia } from '../browser/content.ts';
import { lacksBackend, type PageLog, type RequestFact } from '../browser/log.ts';
import { closest } from '../browser/scene.ts';
import type { Candidate } from '../checks/check.ts';
import { LOST_CONTENT } from '../checks/ids.ts';
import { lowContrast } from '../checks/low-contrast.ts';
import { normaliseAddress, unanswered } from '../checks/shared/problems.ts';
import { isFontRequest, missingFont, sceneWithFonts } from '../probe/fonts.ts';
import type { Stage } from '../probe/stage.ts';
import type { Stop } from './observer.ts';
import type { Settings } from './settings.ts';
import { isWorse, type Sighting, sight } from './sightings.ts';

/** Without one of these, nothing on the page has its real size. */
const FRAMEWORK =
  /bootstrap|tailwind|unocss|bulma|foundation|materialize|pico|uikit|semantic|w3\.css/i;

const failedToLoad = ({ type, url }: RequestFact): string =>
  `a ${type.toLowerCase()} from ${new URL(url).host} did not load`;

/** Outside stylesheets and scripts that could not be reached, and whether only the head asks. */
function unreached({ head, base }: Stop): (RequestFact & { isNew: boolean })[] {
  const old = new Set(base ? unanswered(base.log).map(({ url }) => url) : []);
  return unanswered(head.log)
    .filter(({ status, failure }) => status === undefined && failure !== 'analytics')
    .filter((request) => /Script|Stylesheet/.test(request.type) && !isFontRequest(request))
    .map((request) => ({ ...request, isNew: !old.has(request.url) }));
}

/** Whether the head asks for data that the base did not, and nothing is there to answer. */
function lacksNewData({ head, base }: Stop): boolean {
  const callsIn = ({ requests, origin }: PageLog): string[] =>
    requests.filter(lacksBackend).map(({ url }) => normaliseAddress(url, origin));
  const old = base ? callsIn(base.log) : [];
  return callsIn(head.log).some((call) => !old.includes(call));
}

function isAnimated({ box, subject, proofs = [] }: Candidate): boolean {
  const involved = [box, subject, ...proofs.flatMap((proof) => [proof.box, proof.without])];
  return involved.some((start) => closest(start, ({ animated }) => animated === true));
}

export async function doubtOf(
  sighting: Sighting,
  stop: Stop,
  stage: Stage,
  settings: Settings,
): Promise<string | undefined> {
  const { check, candidate } = sighting;
  if (candidate.doubt) return candidate.doubt;
  if (sighting.isCopy) return 'the base has a defect much like it';
  const showsLack = /^(blank-page|error-screen|leaked-placeholder)$/.test(check.id);
  if (showsLack && lacksNewData(stop)) return 'the page has no backend here';
  if (LOST_CONTENT.test(check.id)) {
    const script = unreached(stop).find(({ type, isNew }) => type === 'Script' && isNew);
    return script && failedToLoad(script);
  }
  const isAboutLooks = check.dependsOnFont || check === lowContrast;
  if (!isAboutLooks) return undefined;
  if (isAnimated(candidate)) return 'it is only one moment of an endless animation';

  const styles = unreached(stop).find(({ type, url, isNew }) =>
    type === 'Stylesheet' ? isNew || FRAMEWORK.test(url) : /tailwind|unocss/.test(url),
  );
  // A box's width in pixels is the site's own, whatever else is missing. A picture's may be its file's.
  const hasOwnWidth = candidate.box?.fixedWidth && !isMedia(candidate.box);
  if (styles && !hasOwnWidth) return failedToLoad(styles);
  const font = check.dependsOnFont && missingFont(stop.head);
  if (!font) return undefined;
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
