// What an element has changed into. Its place is left out, since any edit above it moves it.

import { isField, isMedia, isVisible, visibleRectOf } from '../browser/content.ts';
import { grow, touches } from '../browser/rect.ts';
import { type Box, subtree } from '../browser/scene.ts';
import { differsFromAfar } from '../images/bitmap.ts';
import { digest } from '../report/id.ts';
import { pixelsOf, surfaceOf } from './look.ts';
import { counterpart } from './match.ts';
import { HALO_PX, type Looks, pixelsOfPair, type VisualChange } from './visual.ts';

interface Evidence extends Looks {
  /** A file that the head loaded, or nothing if it is gone. */
  read(url: string): Promise<string>;
}

const wordsOf = ({ element, pseudo }: Box): unknown[] => [
  element.text,
  element.attributes.placeholder,
  pseudo,
];

async function pictureOf(box: Box, looks: Evidence): Promise<string> {
  // Pixels are smoothed differently after a move by part of one, so a file is the better witness.
  const file = box.image && (await looks.read(box.image.url));
  if (file) return digest(file + [box.rect.width, box.rect.height].map(Math.round));
  const { x, y, width, height } = visibleRectOf(box);
  // Its last row and column may be shared with what lies around it.
  const area = {
    x: Math.round(x),
    y: Math.round(y),
    width: Math.max(1, Math.floor(width) - 1),
    height: Math.max(1, Math.floor(height) - 1),
  };
  return digest((await pixelsOf(looks.head, surfaceOf(box, looks.head), area)).data);
}

async function contentOf(root: Box, looks: Evidence): Promise<unknown[]> {
  const content: unknown[] = [];
  for (const box of subtree(root).filter(isVisible)) {
    const picture = (isMedia(box) || isField(box)) && (await pictureOf(box, looks));
    content.push([box.element.tag, wordsOf(box), looks.head.appearance?.[box.index], picture]);
  }
  return content;
}

/** A picture that changes in or beside a changed element is not told on its own. */
async function changedPicturesAt(root: Box, looks: Evidence): Promise<string[]> {
  const pictures: string[] = [];
  const near = looks.head.scene.boxes.filter(({ rect }) => touches(grow(root.rect, HALO_PX), rect));
  for (const head of near.filter((box) => isMedia(box) && isVisible(box))) {
    const base = counterpart(head, looks.base.scene, looks.head.scene);
    if (base && differsFromAfar(...(await pixelsOfPair(looks, { base, head }, -1)))) {
      pictures.push(await pictureOf(head, looks));
    }
  }
  return pictures;
}

async function factsOf(
  { kind, base, head, styles = [] }: VisualChange,
  looks: Evidence,
): Promise<unknown> {
  if (!head) return base && subtree(base).map(wordsOf);
  if (!base) return [await contentOf(head, looks), await changedPicturesAt(head, looks)];
  if (kind === 'pixels') return pictureOf(head, looks);
  if (kind === 'resized') return [head.rect.width, head.rect.height].map(Math.round);
  if (kind === 'moved')
    return [head.rect.x - base.rect.x, head.rect.y - base.rect.y].map(Math.round);
  return [
    kind === 'text' && wordsOf(head),
    styles.map(({ property, after }) => [property, after]),
    await changedPicturesAt(head, looks),
  ];
}

/** A hash that is the same on every run, and differs when the element has changed in another way. */
export async function outcomeOf(change: VisualChange, looks: Evidence): Promise<string> {
  const facts = JSON.stringify([change.kind, await factsOf(change, looks)]);
  return digest(facts.replaceAll(looks.head.scene.log.origin, ''));
}
