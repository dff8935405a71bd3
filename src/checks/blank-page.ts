import {
  colourOf,
  hasBackground,
  holdsContent,
  holdsText,
  isButton,
  isField,
  isPage,
  isVisible,
  visibleTextIn,
} from '../browser/content.ts';
import { contains } from '../browser/rect.ts';
import { type Box, type Scene, subtree } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { paintsOver } from './shared/stacking.ts';
import { lengthOf, mainTextsIn } from './shared/text.ts';

const APP_ROOT = /^(root|app|__next|__nuxt|___gatsby|svelte)$/;
/** More text than this outside an empty root means that the root is a widget, not the app. */
const MAX_SHELL_TEXT = 200;
/** More than a header and a footer made of plain boxes would have. */
const MAX_TEXT_BESIDE_MAIN = 600;
const MAX_CURTAIN_TEXT = 60;
const LOADING = /^(loading|please wait)[\s.…]*$/i;

/** Art made of empty boxes. One that spans the page is only a backdrop. */
function isShape(box: Box, { viewport }: Scene): boolean {
  if (isPage(box) || box.children.length > 0 || !isVisible(box)) return false;
  return hasBackground(box) && box.rect.width < viewport.port.width * 0.85;
}

const isBare = (box: Box, scene: Scene): boolean =>
  !holdsContent(box) && !subtree(box).some((part) => part !== box && isShape(part, scene));

/** Such as a preloader that a broken script never takes away. */
function isCurtain(box: Box, { boxes, viewport }: Scene): boolean {
  if (box.pinned !== box || !box.shown || !contains(box.rect, viewport.port)) return false;
  if (colourOf(box.style.backgroundColor).alpha * box.opacity <= 0.97) return false;
  // A cover with something to click, such as an age check, is a page of its own.
  const own = new Set(subtree(box));
  const offersControl = [...own].some(
    (part) => part.shown && (isField(part) || isButton(part) || part.element.tag === 'a'),
  );
  if (offersControl || visibleTextIn(box).length > MAX_CURTAIN_TEXT) return false;
  const texts = boxes.filter((other) => other.shown && other.lines.length > 0 && !own.has(other));
  return texts.length > 0 && texts.every((text) => paintsOver(box, text));
}

function findEmptyShell(root: Box, scene: Scene): Box | undefined {
  const mains = scene.boxes.filter(({ element }) => element.tag === 'main');
  if (mains.length > 0 && mains.every((main) => isBare(main, scene))) {
    return lengthOf(mainTextsIn(root)) < MAX_TEXT_BESIDE_MAIN ? mains[0] : undefined;
  }
  const app = scene.boxes.find(
    ({ element }) => APP_ROOT.test(element.id) || element.tag === 'app-root',
  );
  const isEmptyApp = app && isBare(app, scene) && visibleTextIn(root).length < MAX_SHELL_TEXT;
  return isEmptyApp ? app : undefined;
}

function describe(scene: Scene): { message: string; doubt?: string } | undefined {
  const [root] = scene.boxes;
  if (!root || isBare(root, scene)) return { message: 'The page shows nothing' };
  if (scene.boxes.some((box) => isCurtain(box, scene))) {
    return { message: 'The page is hidden behind a full-screen cover' };
  }
  const shell = findEmptyShell(root, scene)?.element;
  if (shell) {
    const name = shell.id ? `#${shell.id}` : shell.tag;
    return { message: `The page's content is missing: ${name} shows nothing` };
  }
  const texts = scene.boxes.filter((box) => box.lines.length > 0 && holdsText(box));
  const isLoading = texts.length > 0 && texts.every(({ element }) => LOADING.test(element.text));
  if (!isLoading) return undefined;
  return { message: 'The page says only that it is loading', doubt: 'it may load later' };
}

export const blankPage: SceneCheck = {
  id: 'blank-page',
  summary: 'nothing, or an empty app shell',
  severity: 'error',
  tolerance: anyIncrease,
  find(scene): Candidate[] {
    const blank = describe(scene);
    if (!blank) return [];
    return [
      {
        ...blank,
        identity: blank.message,
        amount: 1,
        advice: 'Look for a script that fails before it renders, or a style that hides the content',
        marks: [{ note: 'None of the content can be seen' }],
      },
    ];
  },
};
