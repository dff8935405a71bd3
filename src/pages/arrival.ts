// What a visitor finds on opening a route: the page, or something that stands in its way.

import { isSameServer } from '../browser/access/addresses.ts';
import { hintsOf, isVisible, visibleTextIn } from '../browser/content.ts';
import type { Survey } from '../browser/facts.ts';
import type { Box, Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { blankPage } from '../checks/blank-page.ts';
import { errorScreen } from '../checks/error-screen.ts';
import { normaliseMessage } from '../checks/shared/problems.ts';
import { lengthOf, mainTextsIn } from '../checks/shared/text.ts';
import { routeAt } from '../site/route-kinds.ts';

/** With more words than this, the form is part of a page that has content of its own. */
const MAX_LOGIN_TEXT = 700;
const MAX_LOGIN_FIELDS = 3;
const MAX_SPINNER_TEXT = 40;
const SPINNER = /\b(spinner|loader|loading|preloader|skeleton|progressbar|animate-spin)\b/;
const TYPED = /^(text|email|tel|password|)$/;

export type Wall = 'login' | 'spinner' | 'error';

export interface Arrival {
  status: number;
  /** Where the visitor ends up. Absent on another site. */
  route?: string;
  wall?: Wall;
  /** Its words, without its own address. */
  text: string;
  /** Exceptions and console errors. */
  problems: string[];
  /** The site's routes to which it links. */
  links: string[];
}

function isLogin(root: Box, { boxes }: Scene): boolean {
  const typeOf = ({ element }: Box): string => element.attributes.type ?? '';
  const fields = boxes.filter(
    (box) => box.element.tag === 'input' && TYPED.test(typeOf(box)) && isVisible(box),
  );
  // To change a password takes two such fields or more.
  const asksPassword = fields.filter((box) => typeOf(box) === 'password').length === 1;
  const texts = mainTextsIn(root);
  return asksPassword && fields.length <= MAX_LOGIN_FIELDS && lengthOf(texts) <= MAX_LOGIN_TEXT;
}

function isSpinner(root: Box, { boxes }: Scene): boolean {
  const main = boxes.find(({ element }) => element.tag === 'main') ?? root;
  const waits = (box: Box): boolean =>
    SPINNER.test(hintsOf(box.element)) || box.element.attributes['aria-busy'] === 'true';
  return (
    lengthOf(mainTextsIn(main)) <= MAX_SPINNER_TEXT &&
    boxes.some((box) => waits(box) && isVisible(box))
  );
}

function wallOf(scene: Scene): Wall | undefined {
  const [root] = scene.boxes;
  if (errorScreen.find(scene).length > 0) return 'error';
  if (root && isLogin(root, scene)) return 'login';
  const isBlank = blankPage.find(scene).length > 0;
  return isBlank || (root && isSpinner(root, scene)) ? 'spinner' : undefined;
}

function linksOf({ elements, log }: Scene, address: string): string[] {
  const routes = elements.flatMap(({ tag, attributes: { href } }) => {
    if (tag !== 'a' || href === undefined || !URL.canParse(href, address)) return [];
    const url = new URL(href, address);
    return isSameServer(url, log.origin) && !/^#(?!!?\/)/.test(href) ? [routeAt(url)] : [];
  });
  return [...new Set(routes)];
}

export async function readArrival(tab: Tab, { url }: Survey): Promise<Arrival> {
  const { status, log } = tab;
  if (!url.startsWith(`${log.origin}/`)) return { status, text: '', problems: [], links: [] };
  const scene = await tab.scene();
  const route = routeAt(new URL(url));
  const [root] = scene.boxes;
  const ownName = route.replace(/.*#!?/, '');
  const text = root ? visibleTextIn(root) : '';
  return {
    status,
    route,
    wall: wallOf(scene),
    text: ownName.length > 1 ? text.replaceAll(ownName, '') : text,
    problems: log.problems.map(({ message }) => normaliseMessage(message, log.origin)),
    links: linksOf(scene, url),
  };
}
