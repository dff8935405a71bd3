// What can be asked of a loaded page, in a form that can be stored.

import type { BoxFact, ElementFact, Layout, Style } from '../browser/facts.ts';
import type { PageLog } from '../browser/log.ts';
import { type Box, buildScene, type PaintedCell, type Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import type { Look } from '../compare/look.ts';
import { takeLook } from './camera.ts';
import { readPaint } from './paint.ts';

/** It leaves the page as it was, and the same page in the same state gives the same answer. */
export interface Question<T> {
  /** With all that the answer depends on, besides the page and the config. */
  name: string;
  ask(tab: Tab): Promise<T>;
  /** For an answer that is not JSON as it is. */
  pack?(answer: T): unknown;
  unpack?(packed: never): T;
}

interface PackedScene {
  layout: Layout;
  elements: ElementFact[];
  log: PageLog;
}

function packScene({ boxes, boxOf, painted, elements, log, ...rest }: Scene): PackedScene {
  const styles = new Map<Style, number>();
  function factOf(box: Box): BoxFact {
    const { index, parent, children, opacity, shown, clipper, scroller, pinned, ...own } = box;
    const { reach, innerReach, ...fact } = own;
    const style = styles.get(box.style) ?? styles.size;
    styles.set(box.style, style);
    return { ...fact, element: index, style };
  }
  const facts = boxes.map(factOf);
  return { layout: { ...rest, boxes: facts, newStyles: [...styles.keys()] }, elements, log };
}

export const sceneQuestion = (thorough: boolean): Question<Scene> => ({
  name: thorough ? 'thorough scene' : 'scene',
  ask: (tab) => tab.scene(thorough),
  pack: packScene,
  unpack: ({ layout, elements, log }: PackedScene) =>
    buildScene(layout, elements, layout.newStyles, log),
});

const packLook = ({ surfaces, complete }: Look) => ({
  complete,
  surfaces: [...surfaces].map(([surface, tiles]) => ({
    surface,
    tiles: tiles.map((tile) => ({ ...tile, png: tile.png.toString('base64') })),
  })),
});

export const lookQuestion = (scene: Scene, masks: string[]): Question<Look> => ({
  name: 'look',
  ask: (tab) => takeLook(tab, scene, masks),
  pack: packLook,
  unpack: ({ surfaces, complete }: ReturnType<typeof packLook>) => ({
    scene,
    complete,
    surfaces: new Map(
      surfaces.map(({ surface, tiles }) => [
        surface,
        tiles.map((tile) => ({ ...tile, png: Buffer.from(tile.png, 'base64') })),
      ]),
    ),
  }),
});

export const paintQuestion = (boxes: Box[]): Question<Map<number, PaintedCell[]>> => ({
  name: `paint ${boxes.map(({ index }) => index)}`,
  ask: (tab) => readPaint(tab, boxes),
  pack: (painted) => [...painted],
  unpack: (entries: [number, PaintedCell[]][]) => new Map(entries),
});
