// Keeps a background that the change meant, and gives all that it made faint one new colour.

import { colourOf, hasWords } from '../../browser/content.ts';
import { type Box, isInside } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import { nearestColour, type Passes, writeColour } from './contrast-colour.ts';
import { neededBy, scoreOf } from './contrast-dial.ts';
import type { Case, Remedy } from './remedy.ts';
import { selectorFor } from './selectors.ts';
import { customProperties, nearestToken, usedColours, type Vocabulary } from './tokens.ts';

const MAX_SELECTORS = 8;
/** Under this, the ground has gone over to its text's side. */
const FLIPPED_RATIO = 2;
/** What such a text gets, since with only what it needs a heading would look disabled. */
const AMPLE_RATIO = 10;
const COST = 2.5;

type Ground = Pick<Remedy, 'box' | 'selector' | 'within'> & { scope: Box[] };

/** Within the ground's rule, so that the same text elsewhere keeps its colour. */
function selectorOn({ selector, scope }: Ground, text: Box, found: Case): string {
  if (scope.includes(text)) return selector;
  const own = selectorFor(text, found);
  return own.startsWith(`${selector} `) ? own : `${selector} ${own}`;
}

const inkOf = ({ style }: Box): string | undefined => style.webkitTextFillColor;

/** Most likely the inherited colour, which the ground's own rule can change. */
function commonestInk(texts: Box[]): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const ink of texts.map(inkOf)) counts.set(ink, (counts.get(ink) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** One rule for all of them, since the fixes of several findings would collide on its line. */
export function recolourOnGround(ground: Ground, found: Case, vocabulary: Vocabulary): Remedy[] {
  const { head, base, sighting } = found;
  const hasFaded = (text: Box): boolean => {
    if (text === sighting.candidate.box) return true;
    const old = base && counterpart(text, base, head);
    const [now, before] = [scoreOf(text, head), old ? scoreOf(old, base) : 1];
    return now < Math.min(1, before);
  };
  const texts = head.boxes
    .filter((box) => box.shown && hasWords(box) && ground.scope.some((one) => isInside(box, one)))
    .filter(hasFaded);
  const [first] = texts;
  if (!first || ground.selector.includes(',')) return [];
  const selectorsOf = (some: Box[]): string[] =>
    some.map((text) => selectorOn(ground, text, found));
  const inherited = commonestInk(texts);
  const ownInked = texts.filter((text) => inkOf(text) !== inherited);
  const lists = [[ground.selector], [ground.selector, ...selectorsOf(ownInked)], selectorsOf(texts)]
    .map((selectors) => [...new Set(selectors)])
    .filter(({ length }) => length <= MAX_SELECTORS);

  const reaching =
    (ratio: number): Passes =>
    (colour) => {
      const style = { webkitTextFillColor: writeColour(colour, '#') };
      const scoreWith = (text: Box): number =>
        scoreOf(text, head, (box) => (box === text ? style : undefined));
      return texts.every((text) => scoreWith(text) >= Math.max(1.01, ratio / neededBy(text)));
    };
  const isFlipped = texts.some((text) => scoreOf(text, head) * neededBy(text) < FLIPPED_RATIO);
  const ink = { ...colourOf(first.style.webkitTextFillColor), alpha: 1 };
  const tokens = [...customProperties(vocabulary, 'text'), ...usedColours(found, 'text')];
  for (const passes of isFlipped ? [reaching(AMPLE_RATIO), reaching(0)] : [reaching(0)]) {
    const nearest = nearestColour(ink, passes);
    if (!nearest) continue;
    const color = nearestToken(tokens, ink, nearest, passes)?.written ?? writeColour(nearest, '#');
    const { box, within } = ground;
    return lists.map((selectors, order) => ({
      box,
      selector: selectors.join(', '),
      within,
      set: { color },
      cost: COST + order / 10,
    }));
  }
  return [];
}
