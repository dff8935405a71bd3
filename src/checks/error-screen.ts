import { hintsOf, holdsContent, visibleInkOf, visibleTextIn } from '../browser/content.ts';
import { quote } from '../browser/naming.ts';
import { type Box, closest, type Scene } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { isCodeSample } from './shared/text.ts';

const OVERLAY =
  /\b(vite-error-overlay|webpack-dev-server-client-overlay|nextjs__container_errors\w*|nuxt-error-overlay|astro-error-overlay)\b/;
/** The words of frameworks and servers, which no author writes as a heading. */
const FRAMEWORK_TEXT =
  /^(Application error: a (client|server)-side exception|Unexpected Application Error|Unhandled Runtime Error|Uncaught runtime errors|Failed to compile|Whitelabel Error Page|Cannot GET \/|Traceback \(most recent call last\)|Whoops, looks like something went wrong|We're sorry, but something went wrong)/;
const BOUNDARY_TEXT =
  /^((oops|sorry|uh[- ]oh)\W+)?(something (has )?(went|gone) wrong|an? (unexpected )?error (has )?occurred|(500\W+)?internal (server )?error|this page (couldn.t|could not) load)\W*((please )?(try again|reload|refresh)[\w ]*\W*)?$/i;
/** A page with more text than this only talks about errors. */
const MAX_SCREEN_TEXT = 400;
const ERROR_ROUTE = /(^|\D)(40[34]|50\d)(\D|$)|error|maintenance|offline/i;

function isErrorText(box: Box, scene: Scene): boolean {
  const { text } = box.element;
  const byFramework = FRAMEWORK_TEXT.test(text);
  if (!(byFramework || BOUNDARY_TEXT.test(text)) || visibleInkOf(box).length === 0) return false;
  if (closest(box, ({ element }) => /error-?(boundary|fallback)/.test(hintsOf(element))))
    return true;

  const region = closest(box, ({ element }) => /^(main|body)$/.test(element.tag)) ?? box;
  const isWholeContent = visibleTextIn(region).length <= MAX_SCREEN_TEXT + text.length;
  if (byFramework) return isWholeContent || !isCodeSample(box);
  const isHeading = /^h[1-3]$/.test(box.element.tag);
  const isAlert = closest(box, ({ element }) => element.attributes.role === 'alert') !== undefined;
  const standsAlone = isHeading || isAlert || visibleTextIn(region) === text;
  return isWholeContent && standsAlone && !ERROR_ROUTE.test(scene.log.route);
}

export const errorScreen: SceneCheck = {
  id: 'error-screen',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find(scene): Candidate[] {
    const overlay = scene.boxes.find(
      (box) => OVERLAY.test(hintsOf(box.element)) && holdsContent(box),
    );
    const box = overlay ?? scene.boxes.find((candidate) => isErrorText(candidate, scene));
    if (!box) return [];
    const text = quote(visibleTextIn(box), 100);
    return [
      {
        box,
        identity: overlay ? 'overlay' : box.element.text.replace(/[\d.:]+/g, ''),
        amount: 1,
        message: `The page shows an error screen: ${text}`,
        advice: 'Fix the error that it caught. The browser console usually names it',
        marks: [{ area: box.rect, note: 'An error in place of the content' }],
      },
    ];
  },
};
