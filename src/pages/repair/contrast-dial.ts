// Foretells how texts would stand out with one colour or opacity changed, with no browser.

import { type Colour, colourOf, fontSizeOf, hasWords } from '../../browser/content.ts';
import type { Style } from '../../browser/facts.ts';
import { type Box, closest, isInside, type Scene } from '../../browser/scene.ts';
import { FAILING_SHARE, ratioNeededAt } from '../../checks/low-contrast.ts';
import { backdropOf, over } from '../../checks/shared/backdrop.ts';
import { counterpart } from '../../compare/match.ts';
import { contrastOf, isSameColour, type Passes, writeColour } from './contrast-colour.ts';
import type { Case } from './remedy.ts';
import type { Role } from './tokens.ts';

/** Painting rounds, and other tools round otherwise. */
const MARGIN = 1.01;
const FAR_SHIFT = 0.25;

export const STYLE_OF = { text: 'webkitTextFillColor', background: 'backgroundColor' } as const;

type Restyle = (box: Box) => Partial<Style> | undefined;

function restyled(box: Box, restyle: Restyle): Box {
  const parent = box.parent && restyled(box.parent, restyle);
  return { ...box, parent, style: { ...box.style, ...restyle(box) } };
}

export const neededBy = (box: Box): number =>
  ratioNeededAt(fontSizeOf(box), Number(box.style.fontWeight));

/** Its contrast over the contrast that it needs. */
export function scoreOf(box: Box, scene: Scene, restyle: Restyle = () => undefined): number {
  const needed = neededBy(box);
  const changed = restyled(box, restyle);
  const { text, background } = backdropOf(changed, scene);
  const cells = scene.painted.get(box.index);
  // Pixels tell what is behind a text only while nothing but the text changes.
  const isOnlyText = (layer: Box): boolean =>
    Object.keys(restyle(layer) ?? {}).every((name) => name === STYLE_OF.text);
  if (!cells || closest(box, (layer) => !isOnlyText(layer))) {
    return contrastOf(text, background) / needed;
  }
  const own = colourOf(changed.style.webkitTextFillColor);
  const ink = { ...own, alpha: own.alpha * box.opacity };
  const ratios = cells
    .flatMap(({ behind }) => behind)
    .map(([r, g, b]) => ({ r: r / 255, g: g / 255, b: b / 255, alpha: 1 }))
    .map((behind) => contrastOf(over(ink, behind), behind))
    .sort((a, b) => a - b);
  return (ratios[Math.floor((ratios.length * FAILING_SHARE) / 2)] ?? 0) / needed;
}

/**
 * Tests of a value, the strictest first: that all texts in `scope` pass, and that the faulty one
 * does and no other stops. With the first, several findings of one line get one and the same fix.
 */
function testsOf<Value>(
  { head, sighting }: Case,
  scope: Box[],
  restyleWith: (value: Value) => Restyle,
  probe: Value,
): ((value: Value) => boolean)[] {
  const faulty = sighting.candidate.box;
  const texts = head.boxes.filter(
    (box) => box.shown && hasWords(box) && scope.some((outer) => isInside(box, outer)),
  );
  const kinds = new Map<string, { box: Box; before: number }>();
  for (const box of faulty ? [...texts, faulty] : []) {
    const [before, probed] = [scoreOf(box, head), scoreOf(box, head, restyleWith(probe))];
    if (before !== probed || box === faulty) kinds.set(`${before} ${probed}`, { box, before });
  }
  const all = [...kinds.values()].sort((a, b) => a.before - b.before);
  return [all, all.filter(({ box, before }) => box === faulty || before >= 1)].map(
    (some) => (value: Value) =>
      some.every(({ box }) => scoreOf(box, head, restyleWith(value)) >= MARGIN),
  );
}

/** For a colour that stands in for `now` wherever that has one of the roles within `scope`. */
export function colourTests(found: Case, scope: Box[], roles: Role[], now: Colour): Passes[] {
  const restyleWith =
    (colour: Colour): Restyle =>
    (box) => {
      if (!scope.some((outer) => isInside(box, outer))) return undefined;
      const entries = roles.flatMap((role) => {
        const old = colourOf(box.style[STYLE_OF[role]]);
        if (old.alpha === 0 || !isSameColour(old, now)) return [];
        const alpha = Math.min(1, (colour.alpha * old.alpha) / (now.alpha || 1));
        return [[STYLE_OF[role], writeColour({ ...colour, alpha }, '#')]];
      });
      return Object.fromEntries(entries);
    };
  return testsOf(found, scope, restyleWith, { r: 0.3, g: 0.1, b: 0.7, alpha: 1 });
}

function opacityTests(found: Case, scope: Box[]): ((opacity: number) => boolean)[] {
  const restyleWith =
    (opacity: number): Restyle =>
    (box) =>
      scope.includes(box) ? { opacity: String(opacity) } : undefined;
  return testsOf<number>(found, scope, restyleWith, 1);
}

/** Only a box with text has a text colour among its facts, so the faulty one speaks for those around it. */
export function bearerOf(box: Box, role: Role, { sighting }: Case): Box {
  return role === 'text' ? (sighting.candidate.box ?? box) : box;
}

/** What a box had on the base, which a fix must not simply bring back. */
export function baseColourOf(box: Box, role: Role, { base, head }: Case): Colour | undefined {
  const old = base && counterpart(box, base, head);
  return old && colourOf(old.style[STYLE_OF[role]]);
}

export function unlike(olds: (Colour | undefined)[], passes: Passes): Passes {
  const isOld = (colour: Colour): boolean =>
    olds.some(
      (old) => old && isSameColour(old, colour) && Math.abs(old.alpha - colour.alpha) < 0.01,
    );
  return (colour) => !isOld(colour) && passes(colour);
}

/** In steps of 5%, and never all the way, which would take the fading back. */
export function nearestOpacity(found: Case, scope: Box[], box: Box): number | undefined {
  const old = found.base && counterpart(box, found.base, found.head)?.style.opacity;
  const steps = Array.from({ length: 19 }, (_, step) => (step + 1) / 20).filter(
    (step) => step > Number(box.style.opacity) && step !== Number(old),
  );
  return opacityTests(found, scope).flatMap((passes) => steps.find(passes) ?? [])[0];
}

/** A background that has to move far is no longer the author's, so the text has to move. */
export const isFarShift = (shift: number): boolean => shift > FAR_SHIFT;
