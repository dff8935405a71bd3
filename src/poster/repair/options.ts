// What may be set in a spec to end its defects, the least noticeable first. Never its words.

import { type Colour, colourOf } from '../../browser/content.ts';
import { ratioNeededAt } from '../../checks/low-contrast.ts';
import { contrastOf, distance, nearestWritten } from '../../pages/repair/contrast-colour.ts';
import { type Defect, nameOf } from '../checks/defect.ts';
import { chooseTemplate } from '../compose/compose.ts';
import { unitOf } from '../compose/layout.ts';
import { paletteOf } from '../compose/palette.ts';
import { MIN_FONT_PX } from '../compose/type.ts';
import type { Looks, Palette } from '../format/looks.ts';
import { named } from '../format/names.ts';
import type { Spec } from '../spec.ts';
import type { Setting } from './spec-text.ts';

export interface Option extends Setting {
  summary: string;
}

export interface Subject {
  spec: Spec;
  looks: Looks;
  /** The spec's `background`, as its file has it. */
  background?: string;
}

/** In hundredths of the canvas. Smaller type fits, but nobody reads it. */
const LEAST_TYPE = 1.4;
/** Up to here a background stays the author's. Beyond it, other inks change less. */
const SLIGHT_SHIFT = 0.1;
const MAX_PALETTES = 3;
const INKS = ['ink', 'muted', 'accent'] as const;

const templateName = (spec: Spec): string => spec.template ?? chooseTemplate(spec);

function backgroundFor({ background }: Subject, defects: Defect[], inks: Colour[]): Option[] {
  const needs = defects.flatMap(({ element: { text } }) =>
    text
      ? { ink: colourOf(text.colour), ratio: ratioNeededAt(text.fontSize, text.fontWeight) }
      : [],
  );
  const passes = (ground: Colour): boolean =>
    needs.every(({ ink, ratio }) => contrastOf(ink, ground) >= ratio);
  const passesAll = (ground: Colour): boolean =>
    passes(ground) && inks.every((ink) => contrastOf(ink, ground) >= 4.5);
  // A background for the failing texts alone may fail another, and one for all inks moves further.
  const values = [passes, passesAll].flatMap(
    (test) => nearestWritten(background ?? '', test) ?? [],
  );
  return [...new Set(values)].map((value) => ({
    path: ['background'],
    value,
    summary: `Use the background ${value}, the nearest to ${background} on which the text reads`,
  }));
}

function palettesFor({ spec, looks }: Subject, own: Palette): Option[] {
  const roles = spec.background ? INKS : ([...INKS, 'background'] as const);
  const reads = (palette: Palette): number =>
    INKS.filter(
      (role) =>
        contrastOf(colourOf(palette[role]), colourOf(spec.background ?? palette.background)) >= 4.5,
    ).length;
  const gap = (palette: Palette): number =>
    roles.reduce((sum, role) => sum + distance(colourOf(own[role]), colourOf(palette[role])), 0);
  return Object.entries(looks.palettes)
    .filter(([, palette]) => palette !== own && reads(palette) > 0)
    .sort(([, a], [, b]) => reads(b) - reads(a) || gap(a) - gap(b))
    .slice(0, MAX_PALETTES)
    .map(([value]) => ({
      path: ['palette'],
      value,
      summary: `Use the palette ${value}, the nearest whose text reads`,
    }));
}

export function colourOptions(subject: Subject, defects: Defect[]): Option[] {
  const { spec, looks } = subject;
  const own = paletteOf(spec, named('template', templateName(spec), looks.templates), looks);
  const inks = INKS.map((role) => colourOf(own[role]));
  const grounds = backgroundFor(subject, defects, inks);
  const isSlight = ({ value }: Option): boolean =>
    distance(colourOf(String(value)), colourOf(spec.background ?? '')) <= SLIGHT_SHIFT;
  return [
    ...grounds.filter(isSlight),
    ...palettesFor(subject, own),
    ...grounds.filter((option) => !isSlight(option)),
  ];
}

/** The smallest type that reads on a canvas, in px. */
export function leastTypeOn(canvas: Spec['canvas']): number {
  return Math.max(MIN_FONT_PX, Math.round(LEAST_TYPE * unitOf(canvas)));
}

/** The floors worth trying for the type, from the least that reads to just under the present one. */
export function floorRange({ spec }: Subject, defects: Defect[]): [number, number] {
  const floors = defects.flatMap(({ element: { text, size } }) => (text && size ? size.floor : []));
  const least = leastTypeOn(spec.canvas);
  return [least, Math.ceil(spec.constraints.minFontSize ?? Math.max(0, ...floors)) - 1];
}

export function floorOption(value: number): Option {
  const summary = `Let the type shrink to ${value} px, the largest size at which it fits`;
  return { path: ['constraints', 'minFontSize'], value, summary };
}

/** For what smaller type does not end. */
export function roomOptions({ spec, looks }: Subject, defects: Defect[]): Option[] {
  const elements = new Set(defects.map(({ element }) => element));
  const own = [...elements].flatMap((element): Option[] => {
    const at = ['elements', element.index];
    if (element.type === 'qr') {
      const summary = `Give the ${nameOf(element)} the first priority, which draws it larger`;
      return [{ path: [...at, 'priority'], value: 1, summary }];
    }
    // A face that the author named is a choice, and may be a brand's.
    if (!element.text || spec.elements[element.index]?.font) return [];
    const summary = `Set the ${nameOf(element)} in the condensed face`;
    return [{ path: [...at, 'font'], value: 'condensed', summary }];
  });
  const templates = Object.keys(spec.template ? {} : looks.templates)
    .filter((name) => name !== templateName(spec))
    .map((value) => ({
      path: ['template'],
      value,
      summary: `Use the template ${value}, which has room for it`,
    }));
  return [...own, ...templates];
}
