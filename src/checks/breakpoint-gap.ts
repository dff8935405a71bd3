import { holdsContent } from '../browser/content.ts';
import { addressOf, nameOf } from '../browser/naming.ts';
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

export const breakpointGap: BandCheck = {
  id: 'breakpoint-gap',
  severity: 'warning',
  tolerance: anyIncrease,
  findInBand(below, band, above) {
    const [fromBelow, fromAbove] = [changes(band, below), changes(band, above)];
    const [goneBelow, goneAbove] = [changes(below, band), changes(above, band)];
    if (fromBelow.length + goneBelow.length === 0) return [];
    if (fromAbove.length + goneAbove.length === 0) return [];

    // Best of all an element that is unlike itself on both sides.
    const present = fromBelow.find((box) => fromAbove.includes(box));
    const gone = goneBelow.find(
      (box) => !byAddress(band).has(addressOf(below.elements, box.index)),
    );
    const parentOfGone =
      gone?.parent && byAddress(band).get(addressOf(below.elements, gone.parent.index));
    const box = present ?? fromBelow[0] ?? parentOfGone ?? fromAbove[0];
    const [first, last] = [below.width + 1, above.width - 1];
    const widths = first === last ? `${first} px` : `${first} to ${last} px`;
    const where = box ? `, at ${nameOf(box)}` : '';
    return [
      {
        subject: box,
        identity: widths,
        amount: 1,
        message: `A layout exists only at ${widths}${where}: it is unlike both ${below.width} px and ${above.width} px`,
        advice: `Make the media queries meet, such as (width < ${above.width}px) and (width >= ${above.width}px)`,
        marks: [{ area: box?.rect, note: `This arrangement exists only at ${widths}` }],
      },
    ];
  },
};
