// A visual change, with the width and the screenshots in which it was seen.

import { addressOf } from '../browser/naming.ts';
import type { Box, Scene } from '../browser/scene.ts';
import type { Looks, VisualChange } from '../compare/visual.ts';

export interface SeenChange {
  width: number;
  looks: Looks;
  change: VisualChange;
}

/** The changed element, and the side that has it. */
export function placeOf({ change, looks }: SeenChange): { box: Box; scene: Scene } {
  return change.head
    ? { box: change.head, scene: looks.head.scene }
    : { box: change.base as Box, scene: looks.base.scene };
}

export function addressIn(box: Box | undefined, scene: Scene): string {
  return box ? addressOf(scene.elements, box.index) : '';
}
