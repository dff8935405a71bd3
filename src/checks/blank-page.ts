import {
  colourOf,
  hasBackground,
  holdsContent,
  holdsText,
  isVisible,
  visibleTextIn,
} from '../browser/content.ts';
import { contains } from '../browser/rect.ts';
import { type Box, type Scene, subtree } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { paintsOver } from './shared/stacking.ts';

const APP_ROOT = /^(root|app|__next|__nuxt|___gatsby|svelte)$/;
/** More text than this outside an empty root means that the root is a widget, not the app. */
const MAX_SHELL_TEXT = 200;

const drawsShapes = (box: Box): boolean =>
  subtree(box)
    .slice(1)
    .some(
      (part) =>
        part.element.tag !== 'body' &&
        isVisible(part) &&
        hasBackground(part) &&
        part.children.length === 0,
    );

const isBare = (box: Box): boolean => !holdsContent(box) && !drawsShapes(box);

/** Such as a preloader that a broken script never takes away. */
function findCurtain({ boxes, viewport }: Scene): Box | undefined {
  return boxes.find(
    (box) =>
      box.pinned === box &&
      box.shown &&
      colourOf(box.style.backgroundColor).alpha * box.opacity > 0.97 &&
      contains(box.rect, viewport.port) &&
      !holdsText(box) &&
      boxes.some(holdsText) &&
      boxes.every((other) => other.lines.length === 0 || !other.shown || paintsOver(box, other)),
  );
}

function findEmptyShell({ boxes }: Scene): Box | undefined {
  const [root] = boxes;
  const mains = boxes.filter(({ element }) => element.tag === 'main');
  if (mains.length > 0 && mains.every(isBare)) return mains[0];
  const app = boxes.find(({ element }) => APP_ROOT.test(element.id) || element.tag === 'app-root');
  const isEmptyApp = app && root && isBare(app) && visibleTextIn(root).length < MAX_SHELL_TEXT;
  return isEmptyApp ? app : undefined;
}

function describe(scene: Scene): string | undefined {
  const [root] = scene.boxes;
  if (!root || isBare(root)) return 'The page shows nothing';
  if (findCurtain(scene)) return 'The page is hidden behind a full-screen cover';
  const shell = findEmptyShell(scene)?.element;
  return (
    shell && `The page's content is missing: ${shell.id ? `#${shell.id}` : shell.tag} is empty`
  );
}

export const blankPage: SceneCheck = {
  id: 'blank-page',
  severity: 'error',
  tolerance: anyIncrease,
  find(scene): Candidate[] {
    const message = describe(scene);
    if (!message) return [];
    return [
      {
        identity: message,
        amount: 1,
        message,
        advice: 'Look for a script that fails before it renders, or a style that hides the content',
        marks: [{ note: 'No text, picture or control can be seen here' }],
      },
    ];
  },
};
