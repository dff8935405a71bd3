// What a Report says of an HTML or SVG poster, in the terms of a spec's.

import { fontSizeOf, visibleInkOf, visibleRectOf } from '../../browser/content.ts';
import { enclose } from '../../browser/rect.ts';
import type { Box } from '../../browser/scene.ts';
import type { PosterResult } from '../../report/schema.ts';
import { decode, mainColours } from '../pixels.ts';
import { remainingSpace, rounded } from '../space.ts';
import type { Inspection } from './inspect.ts';

const MAX_ELEMENTS = 50;

type Measurements = Pick<
  PosterResult,
  'canvas' | 'elements' | 'fonts' | 'colours' | 'remainingSpace'
>;

function describe(box: Box, index: number): PosterResult['elements'][number] {
  if (box.image) return { index, type: 'image', box: rounded(visibleRectOf(box)) };
  const lines = new Set(box.lines.map(({ y }) => Math.round(y))).size;
  const fontSize = Math.round(fontSizeOf(box));
  return { index, type: 'text', box: rounded(enclose(box.lines)), lines, fontSize };
}

export async function measurementsOf({ scene, png, fonts }: Inspection): Promise<Measurements> {
  const canvas = { width: scene.width, height: scene.height };
  const elements = scene.boxes
    .filter((box) => (box.image && box.shown) || visibleInkOf(box).length > 0)
    .slice(0, MAX_ELEMENTS)
    .map(describe);
  const taken = elements.map(({ box }) => box);
  return {
    canvas,
    elements,
    fonts,
    remainingSpace: remainingSpace({ x: 0, y: 0, ...canvas }, taken),
    colours: mainColours(await decode(png, 1, 'png')),
  };
}
