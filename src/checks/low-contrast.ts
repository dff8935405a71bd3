import { formatHex, wcagContrast } from 'culori';
import {
  type Colour,
  colourOf,
  fontSizeOf,
  hasWords,
  isDecoration,
  isOutOfFlow,
  visibleInkOf,
} from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { contains, enclose } from '../browser/rect.ts';
import {
  type Box,
  closest,
  memoise,
  type PaintedCell,
  type Rgb,
  type Scene,
} from '../browser/scene.ts';
import type { Candidate, SceneCheck } from './check.ts';
import { type Backdrop, backdropOf, over } from './shared/backdrop.ts';
import { isBehindModal } from './shared/popups.ts';
import { fadesOut } from './shared/teasers.ts';

/** Below this, text is not hard to read but gone. */
const UNREADABLE = 1.5;
/** Text on a picture fails when this share of its characters does. */
export const FAILING_SHARE = 0.2;
/** Such as the days of the next month in a calendar. */
const INACTIVE =
  /^(is-)?(disabled|inactive|unavailable)$|(other|outside|adjacent)-?month|day-(other|outside)/;
const ORNAMENT_PX = 48;

interface Reading {
  ratio: number;
  text: Colour;
  background: Colour;
}

const asRgb = (colour: Colour) => ({ mode: 'rgb' as const, r: colour.r, g: colour.g, b: colour.b });
const fromBytes = ([r, g, b]: Rgb): Colour => ({ r: r / 255, g: g / 255, b: b / 255, alpha: 1 });

function read(text: Colour, background: Colour): Reading {
  return { ratio: wcagContrast(asRgb(text), asRgb(background)), text, background };
}

/** WCAG AA: large text is 18 pt, or 14 pt and bold. */
export function ratioNeededAt(size: number, weight: number): number {
  return size >= 24 || (size >= 18.6 && weight >= 700) ? 3 : 4.5;
}

function requiredRatio(box: Box): number {
  return ratioNeededAt(fontSizeOf(box), Number(box.style.fontWeight));
}

/** The end of a teaser is meant to grow faint. */
function isFadingOut(box: Box): boolean {
  const clipper = box.scroll ? box : box.clipper;
  if (!clipper?.scroll || contains(clipper.scroll.port, clipper.scroll.extent, 2)) return false;
  return !contains(box.innerReach, enclose(box.lines), 2) && fadesOut(clipper);
}

/** Such as a huge, faint step number behind a card's text. */
function isOrnament(box: Box): boolean {
  if (fontSizeOf(box) < ORNAMENT_PX || /^h[1-3]$/.test(box.element.tag)) return false;
  return isOutOfFlow(box) || box.element.text.length <= 3;
}

/** WCAG leaves out disabled controls, decoration and what is not language. */
function mustBeReadable(box: Box, scene: Scene): boolean {
  if (!hasWords(box) || visibleInkOf(box).length === 0) return false;
  if (colourOf(box.style.webkitTextFillColor).alpha === 0) return false;
  if (box.style.webkitTextStrokeWidth !== '0px') return false;
  const isSymbol = box.element.text.length === 1 && !/\d/.test(box.element.text);
  const exempt = closest(box, ({ element }) => {
    const isOff = element.disabled === true || element.classes.some((name) => INACTIVE.test(name));
    return isOff || (isSymbol && 'aria-label' in element.attributes);
  });
  return !exempt && !isDecoration(box) && !isBehindModal(box, scene) && !isFadingOut(box);
}

interface Text {
  box: Box;
  backdrop: Backdrop;
  /** Absent where only pixels can tell. */
  byStyles?: Reading;
  needsPixels: boolean;
}

function toText(box: Box, scene: Scene): Text {
  const backdrop = backdropOf(box, scene);
  if (backdrop.unknowns.length > 0) return { box, backdrop, needsPixels: true };
  const reading = read(backdrop.text, backdrop.background);
  // Text that seems to be gone often lies on what styles do not show: a border, a far ::before.
  return { box, backdrop, byStyles: reading, needsPixels: reading.ratio < UNREADABLE };
}

const textsOf = memoise((scene: Scene): Text[] =>
  scene.boxes.filter((box) => mustBeReadable(box, scene)).map((box) => toText(box, scene)),
);

/** The texts whose contrast only pixels can tell, each with a signature of its styles. */
export const textsNeedingPixels = memoise((scene: Scene): Map<Box, string> => {
  const signatures = new Map<Box, string>();
  for (const { box, backdrop, needsPixels } of textsOf(scene)) {
    if (!needsPixels) continue;
    const signature = JSON.stringify([backdrop, box.style.fontSize]);
    signatures.set(box, signature.replaceAll(scene.log.origin, ''));
  }
  return signatures;
});

function readPainted(box: Box, cells: PaintedCell[]): Reading | undefined {
  const own = colourOf(box.style.webkitTextFillColor);
  const nth = (readings: Reading[], share: number): Reading | undefined =>
    readings.sort((a, b) => a.ratio - b.ratio)[Math.floor((readings.length - 1) * share)];

  const perCharacter = cells.flatMap((cell) => {
    const [black, white] = [fromBytes(cell.black), fromBytes(cell.white)];
    const channel = (name: 'r' | 'g' | 'b'): number =>
      black[name] + (white[name] - black[name]) * own[name];
    const ink = { r: channel('r'), g: channel('g'), b: channel('b'), alpha: own.alpha };
    const readings = cell.behind.map(fromBytes).map((behind) => read(over(ink, behind), behind));
    return nth(readings, 0.5) ?? [];
  });
  return nth(perCharacter, FAILING_SHARE);
}

function describe(box: Box, { ratio, text, background }: Reading, onPicture: boolean): Candidate {
  const required = requiredRatio(box);
  const measured = `${(Math.floor(ratio * 100) / 100).toFixed(2)}:1`;
  const colours = `${formatHex(asRgb(text))} on ${formatHex(asRgb(background))}`;
  const isGone = ratio < UNREADABLE && !isOrnament(box);
  return {
    box,
    cause: onPicture ? `${box.style.webkitTextFillColor} on a picture` : colours,
    // Crossing into the unreadable is clearly worse, however small the step.
    amount: required / ratio + (isGone ? required : 0),
    severity: isGone ? 'error' : 'warning',
    message: `${sentence(nameOf(box))} has a contrast of ${measured} (${colours}); it needs ${required}:1`,
    advice: `Darken or lighten the text or what is behind it, to ${required}:1 or more`,
    marks: [{ area: enclose(box.lines), note: `${measured}, needs ${required}:1 (${colours})` }],
  };
}

export const lowContrast: SceneCheck = {
  id: 'low-contrast',
  summary: 'text that is hard to read',
  severity: 'warning',
  steady: true,
  tolerance: (before) => before * 0.15,
  find(scene) {
    return textsOf(scene).flatMap(({ box, backdrop, byStyles }) => {
      const cells = scene.painted.get(box.index);
      const reading = cells ? readPainted(box, cells) : byStyles;
      if (!reading || reading.ratio >= requiredRatio(box)) return [];
      return [describe(box, reading, backdrop.unknowns.length > 0)];
    });
  },
};
