// What can be said of a page against a mere image: where it differs, and which element is there.

import type { Rect } from '../browser/facts.ts';
import { nameOf, selectorOf, sentence } from '../browser/naming.ts';
import { areaOf, enclose, grow, intersect, move } from '../browser/rect.ts';
import type { Box, Scene } from '../browser/scene.ts';
import type { Capture, Pictured } from './capture.ts';
import type { Mismatch } from './mismatch.ts';
import { shownArea } from './pictures.ts';
import { findRegions } from './pixels.ts';
import type { Place } from './sketch.ts';

/** Regions are made of cells, and so stick out of their element. */
const SLACK_PX = 8;
/** Both sides are rounded to whole pixels. */
const ROUNDING_PX = 1;
const MAX_ELEMENTS = 10;

/** The smallest element that holds the region. */
function elementAt({ boxes }: Scene, region: Rect): Box | undefined {
  const holds = ({ shown, rect }: Box): boolean =>
    shown && areaOf(intersect(grow(rect, SLACK_PX), region)) >= 0.95 * areaOf(region);
  const [smallest] = boxes
    .filter(holds)
    .sort((a, b) => areaOf(a.rect) - areaOf(b.rect) || b.index - a.index);
  return smallest ?? boxes[0];
}

function extentOf(rect: Rect, key: 'width' | 'height'): Place {
  const from = key === 'width' ? { x: rect.x, y: rect.y + 8 } : { x: rect.x + 8, y: rect.y };
  const to =
    key === 'width' ? { ...from, x: from.x + rect.width } : { ...from, y: from.y + rect.height };
  return { rect, dimensions: [{ from, to, label: `${rect[key]} px` }] };
}

function sizeMismatches(design: Pictured, page: Capture, isWhole: boolean): Mismatch[] {
  const { name, selector = 'html', element } = page.sketch.root;
  return (['width', 'height'] as const).flatMap((key) => {
    const [wanted, found] = [design.area[key], page.area[key]];
    // A page is never shorter than the screen.
    const isStretched = isWhole && key === 'height' && wanted < found && found <= page.scene.height;
    if (Math.abs(wanted - found) <= ROUNDING_PX || isStretched) return [];
    return {
      property: `image ${key}`,
      message: `The ${key} of ${name} is ${found} px, the design has ${wanted} px.`,
      advice:
        'Only what both cover was compared. If the image is a 2x export, end its name in @2x.',
      selector,
      element,
      count: 1,
      reading: `${found} ${wanted}`,
      design: extentOf(design.area, key),
      page: extentOf(page.area, key),
    };
  });
}

/** The design lies at the page's own coordinates. */
export async function findPixelMismatches(
  design: Pictured,
  page: Capture,
  { isWhole, masked }: { isWhole: boolean; masked: Rect[] },
): Promise<{ mismatches: Mismatch[]; notes: string[] }> {
  const { scene } = page;
  const regions = findRegions(
    await design.pixels(shownArea(design)),
    await page.pixels(shownArea(page)),
    masked,
  );
  const byElement = new Map<Box, Rect[]>();
  let untold = 0;
  for (const region of regions) {
    const box = byElement.size < MAX_ELEMENTS ? elementAt(scene, region) : undefined;
    if (box) byElement.set(box, [...(byElement.get(box) ?? []), region]);
    else untold++;
  }
  const mismatches = [...byElement].map(([box, own]): Mismatch => {
    const place = { rect: enclose(own), dimensions: [] };
    const { x, y, width, height } = move(place.rect, -page.area.x, -page.area.y);
    return {
      property: 'pixels',
      message: `${sentence(nameOf(box))} differs from the design in an area of ${width} × ${height} px at ${x}, ${y}.`,
      advice: 'Compare the two pictures. For measurements, give the design as HTML or from Figma.',
      selector: selectorOf(scene.elements, box.index),
      element: box.index,
      count: 1,
      reading: `${width} ${height}`,
      design: place,
      page: place,
    };
  });
  const notes =
    untold > 0
      ? [`${untold} smaller areas differ too, and show in the picture of the difference`]
      : [];
  const seen = shownArea(page).height;
  if (seen < page.area.height) notes.push(`only the top ${seen} px were compared`);
  return { mismatches: [...sizeMismatches(design, page, isWhole), ...mismatches], notes };
}
