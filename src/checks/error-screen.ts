import {
  hintsOf,
  holdsContent,
  isButton,
  visibleInkOf,
  visibleTextIn,
} from '../browser/content.ts';
import { quote } from '../browser/naming.ts';
import { type Box, closest, type Scene } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { isCodeSample, lengthOf, mainTextsIn } from './shared/text.ts';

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

const isBoundary = ({ element }: Box): boolean =>
  /error-?(boundary|fallback)/.test(hintsOf(element));
const isAlert = ({ element }: Box): boolean => element.attributes.role === 'alert';
const isLink = ({ element }: Box): boolean => element.tag === 'a';
const isAction = (box: Box): boolean => isLink(box) || isButton(box);
const isRegion = (box: Box): boolean =>
  /^(main|body)$/.test(box.element.tag) || box.style.position === 'fixed';

/** What else its part of the page says, apart from a stack trace and ways out. */
function textsAround(box: Box): Box[] {
  return mainTextsIn(closest(box, isRegion) ?? box).filter(
    (other) => other !== box && !isCodeSample(other) && !closest(other, isAction),
  );
}

function isErrorText(box: Box, scene: Scene): boolean {
  const { text, tag } = box.element;
  const byFramework = FRAMEWORK_TEXT.test(text);
  if (!byFramework && !BOUNDARY_TEXT.test(text)) return false;
  if (visibleInkOf(box).length === 0 || closest(box, isLink)) return false;
  if (closest(box, isBoundary)) return true;

  const others = textsAround(box);
  if (lengthOf(others) > MAX_SCREEN_TEXT) return false;
  if (byFramework) return true;
  const alert = closest(box, isAlert);
  const isOnlyAlert =
    alert && others.every((other) => (closest(other, isAlert) ?? alert) === alert);
  const standsAlone = /^h[1-3]$/.test(tag) || isOnlyAlert || others.length === 0;
  return standsAlone && !ERROR_ROUTE.test(scene.log.route);
}

export const errorScreen: SceneCheck = {
  id: 'error-screen',
  summary: "an error boundary or a framework's overlay",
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
