// The texts, pictures and controls of one scene, and how well each can be seen.

import { wcagContrast } from 'culori';
import { z } from 'zod';
import {
  fontSizeOf,
  inkOf,
  isDecoration,
  isMedia,
  isParked,
  visibleInkOf,
} from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { addressOf } from '../browser/naming.ts';
import { areaOf, intersect } from '../browser/rect.ts';
import { type Box, closest, lineage, memoise, type Scene, subtree } from '../browser/scene.ts';
import { backdropOf } from '../checks/shared/backdrop.ts';
import { isCarousel, isScriptedScroller } from '../checks/shared/carousels.ts';
import { turnOf } from '../checks/shared/opened.ts';
import { hasModal } from '../checks/shared/popups.ts';
import { isMasked } from '../compare/visual.ts';
import { sum } from '../report/lists.ts';
import type { Sighting } from './sightings.ts';

export const itemSchema = z.object({
  kind: z.enum(['text', 'picture', 'link', 'control']),
  label: z.string(),
  /** Its place in the tree. */
  address: z.string(),
  /** How much of it a visitor can ever see, from 0 to 1. */
  share: z.number(),
  /** As drawn. Of a text: all its lines end to end, and the height of one. */
  width: z.number(),
  height: z.number(),
  opacity: z.number(),
  fontSize: z.number().optional(),
  /** Absent where only pixels can tell. */
  contrast: z.number().optional(),
  /** What dims it or takes it out of the checks, such as `aria-hidden`. */
  veils: z.array(z.string()),
  /** It ends in an ellipsis where it lacks room. */
  mayTruncate: z.boolean(),
  /** A script brings it into view, as in a carousel. */
  slides: z.boolean(),
  /** A check tells that the box around it cuts something off or spills it. */
  isReported: z.boolean(),
});

export type Item = z.infer<typeof itemSchema>;

const SPILLS = /^(clipped|text-overflow|page-overflow)$/;
const CONTROL = /^(button|input|select|textarea|summary)$/;

function kindsOf(box: Box): Item['kind'][] {
  const { tag, attributes } = box.element;
  const kinds: Item['kind'][] = inkOf(box).length > 0 ? ['text'] : [];
  const isSpacer = box.image?.naturalWidth === 1 && box.image.naturalHeight === 1;
  if ((isMedia(box) && !isSpacer) || /^url\(/.test(box.style.backgroundImage))
    kinds.push('picture');
  if (tag === 'a' && 'href' in attributes) kinds.push('link');
  else if (CONTROL.test(tag) || attributes.role === 'button') kinds.push('control');
  return kinds;
}

function labelOf(box: Box, kind: Item['kind']): string {
  const { tag, text, attributes } = box.element;
  if (kind === 'text') return text;
  const words = subtree(box).map(({ element }) => element.text);
  const file = attributes.src?.split('?')[0]?.split('/').at(-1)?.slice(0, 60);
  const names = kind === 'picture' ? [attributes.alt, file] : [words.join(' ').trim()];
  return [...names, attributes['aria-label'], attributes.placeholder].find(Boolean) ?? `<${tag}>`;
}

const veilsOf: (box: Box) => string[] = memoise((box: Box): string[] => {
  const { style, element, parent } = box;
  const own = [
    style.clipPath !== 'none' && 'clip-path',
    style.maskImage !== 'none' && 'a mask',
    /absolute|fixed/.test(style.position) && style.clip !== 'auto' && 'clip',
    /opacity|blur|url/.test(style.filter) && 'a filter',
    isDecoration(box) && 'aria-hidden or inert',
    (element.disabled || element.classes.includes('disabled')) && 'disabled',
  ].filter((veil) => typeof veil === 'string');
  return [...new Set([...(parent ? veilsOf(parent) : []), ...own])];
});

const truncates = ({ style }: Box): boolean =>
  (style.textOverflow ?? 'clip') !== 'clip' || (style.webkitLineClamp ?? 'none') !== 'none';

function shareOf(box: Box, rects: Rect[], reach: Rect): number {
  const lowest = Math.min(...rects.map(({ height }) => height), fontSizeOf(box));
  // Nobody reads through a slit, though it scrolls.
  const isSlit = ({ scroll }: Box): boolean =>
    scroll !== undefined && Math.min(scroll.port.width, scroll.port.height) < lowest;
  if (box.scroller && isSlit(box.scroller)) return 0;
  if (box.lines.length > 0 && isSlit(box)) return 0;
  return sum(rects.map((rect) => areaOf(intersect(rect, reach)))) / sum(rects.map(areaOf));
}

function contrastOf(box: Box, scene: Scene): number | undefined {
  if (visibleInkOf(box).length === 0) return undefined;
  const { text, background, unknowns } = backdropOf(box, scene);
  if (unknowns.length > 0) return undefined;
  return wcagContrast({ ...text, mode: 'rgb' }, { ...background, mode: 'rgb' });
}

function measure(box: Box, kind: Item['kind'], scene: Scene) {
  if (kind !== 'text') {
    const { width, height } = box.rect;
    return { width, height, share: shareOf(box, [box.rect], box.reach) };
  }
  return {
    width: sum(box.lines.map(({ width }) => width)),
    height: Math.max(...box.lines.map(({ height }) => height)),
    share: shareOf(box, inkOf(box), box.innerReach),
    fontSize: fontSizeOf(box),
    contrast: contrastOf(box, scene),
  };
}

export function listItems(scene: Scene, masks: string[], sightings: Sighting[] = []): Item[] {
  const reported = new Set(
    sightings
      .filter(({ check }) => SPILLS.test(check.id))
      .flatMap(({ candidate }) => candidate.box ?? candidate.subject ?? []),
  );
  // A dialog locks the page behind it, whose own list is that of the page at rest.
  const hasOpenedModal = hasModal(scene) && scene.boxes.some((box) => box.opened && box.shown);
  const isListed = (box: Box): boolean =>
    box.shown &&
    (!hasOpenedModal || turnOf(box) > 0) &&
    !closest(box, (step) => isMasked(step, masks, scene.log.origin));

  return scene.boxes.filter(isListed).flatMap((box) =>
    kindsOf(box)
      .filter((kind) => kind === 'text' || areaOf(box.rect) > 0)
      .map((kind): Item => {
        const around = [...lineage(box)];
        return {
          kind,
          label: labelOf(box, kind),
          address: addressOf(scene.elements, box.index),
          ...measure(box, kind, scene),
          opacity: box.opacity,
          veils: veilsOf(box),
          mayTruncate: around.some(truncates),
          slides: isCarousel(box, box.clipper) || isScriptedScroller(box, box.clipper),
          isReported: around.some((step) => reported.has(step)),
          // A right-to-left page scrolls that far, but nobody is meant to.
          ...(around.some(isParked) && { share: 0, isReported: false }),
        };
      })
      .filter(({ share }) => Number.isFinite(share)),
  );
}
