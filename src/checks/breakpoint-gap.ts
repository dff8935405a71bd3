import { holdsContent } from '../browser/content.ts';
import { addressOf, nameOf } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import { type Box, memoise, type Scene } from '../browser/scene.ts';
import { anyIncrease, type BandCheck } from './check.ts';

/** More than a scrollbar and the band's own width together. */
const JUMP_PX = 24;

const byAddress = memoise((scene: Scene): Map<string, Box> => {
  const seen = scene.boxes.filter(holdsContent);
  return new Map(seen.map((box) => [addressOf(scene.elements, box.index), box]));
});

function differs(a: Box, b: Box | undefined): boolean {
  if (!b) return true;
  const { display, flexDirection, float, position } = a.style;
  const rearranged =
    display !== b.style.display ||
    flexDirection !== b.style.flexDirection ||
    float !== b.style.float ||
    position !== b.style.position;
  const isBlock = display !== 'inline' && a.children.length > 0;
  return rearranged || (isBlock && Math.abs(a.rect.width - b.rect.width) > JUMP_PX);
}

/** The boxes of `scene` that are laid out otherwise in `other`, or are not there. */
function changes(scene: Scene, other: Scene): Box[] {
  const others = byAddress(other);
  return [...byAddress(scene)]
    .filter(([address, box]) => differs(box, others.get(address)))
    .map(([, box]) => box);
}

/** The box of the band that holds something which the band alone does not show. */
function holderOfGone(gone: Box[], side: Scene, band: Scene): Box | undefined {
  const inBand = (box: Box): Box | undefined =>
    byAddress(band).get(addressOf(side.elements, box.index));
  const parent = gone.find((box) => !inBand(box))?.parent;
  return parent && inBand(parent);
}

export const breakpointGap: BandCheck = {
  id: 'breakpoint-gap',
  summary: 'a layout that exists for only a few pixels',
  severity: 'warning',
  tolerance: anyIncrease,
  findInBand(below, band, above) {
    const [fromBelow, fromAbove] = [changes(band, below), changes(band, above)];
    const [goneBelow, goneAbove] = [changes(below, band), changes(above, band)];
    if (fromBelow.length + goneBelow.length === 0) return [];
    if (fromAbove.length + goneAbove.length === 0) return [];

    // Best of all one element that is unlike itself on both sides; else one for each side.
    const odd = fromBelow.find((box) => fromAbove.includes(box));
    const ofEachSide = [fromBelow[0] ?? holderOfGone(goneBelow, below, band), fromAbove[0]];
    const boxes = odd ? [odd] : ofEachSide.filter((box) => box !== undefined);
    const [first, last] = [below.width + 1, above.width - 1];
    const widths = first === last ? `${first} px` : `${first} to ${last} px`;
    const where = boxes.length > 0 ? `: see ${boxes.map(nameOf).join(' and ')}` : '';
    const area = boxes.length > 0 ? enclose(boxes.map(({ rect }) => rect)) : undefined;
    return [
      {
        subject: boxes[0],
        identity: widths,
        amount: 1,
        message: `A layout exists only at ${widths}, unlike both ${below.width} px and ${above.width} px${where}`,
        advice: `Make the media queries meet, such as (width < ${above.width}px) and (width >= ${above.width}px)`,
        marks: [{ area, note: `This arrangement exists only at ${widths}` }],
      },
    ];
  },
};
