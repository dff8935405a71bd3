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
  const selectors = [...new Set(texts.map((text) => selectorOn(ground, text, found)))];
  const [first] = texts;
  if (!first || selectors.length > MAX_SELECTORS || ground.selector.includes(',')) return [];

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
    const { box, selector, within } = ground;
    const remedy = { box, selector, within, set: { color }, cost: COST };
    // The first does it where all the texts inherit their colour.
    return [remedy, { ...remedy, selector: selectors.join(', '), cost: COST + 0.1 }];
  }
  return [];
}
