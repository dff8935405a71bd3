// Figma's nodes and answers. `npm run typecheck` holds them against Figma's published types.

import type {
  EllipseNode,
  FrameNode,
  GetFileNodesResponse,
  GetFileResponse,
  GetImagesResponse,
  GroupNode,
  ImagePaint,
  InstanceNode,
  LineNode,
  RectangleNode,
  SolidPaint,
  SubcanvasNode,
  TextNode,
  VectorNode,
} from '@figma/rest-api-spec';

type Box = [x: number, y: number, width: number, height: number];

/** Frames lie anywhere on the canvas. */
const ORIGIN = { x: -2400, y: 310 };

export function solid(hex: string, more: Partial<SolidPaint> = {}): SolidPaint {
  const channel = (at: number): number =>
    Math.fround(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  const color = { r: channel(1), g: channel(3), b: channel(5), a: 1 };
  return { type: 'SOLID', blendMode: 'NORMAL', color, ...more };
}

export const PHOTO: ImagePaint = {
  type: 'IMAGE',
  blendMode: 'NORMAL',
  scaleMode: 'FILL',
  imageRef: 'ab12',
};

export const onCanvas = ([x, y, width, height]: Box) => ({
  x: x + ORIGIN.x,
  y: y + ORIGIN.y,
  width,
  height,
});

let count = 0;

function layer(name: string, box: Box): Omit<VectorNode, 'type'> {
  return {
    id: `9:${++count}`,
    name,
    scrollBehavior: 'SCROLLS',
    blendMode: 'PASS_THROUGH',
    absoluteBoundingBox: onCanvas(box),
    absoluteRenderBounds: onCanvas(box),
    fills: [],
    strokes: [],
    strokeWeight: 1,
    strokeAlign: 'INSIDE',
    effects: [],
  };
}

export function frame(
  name: string,
  box: Box,
  children: SubcanvasNode[],
  more: Partial<FrameNode> = {},
): FrameNode {
  return { ...layer(name, box), type: 'FRAME', clipsContent: false, children, ...more };
}

export function group(name: string, box: Box, children: SubcanvasNode[]): GroupNode {
  return { ...frame(name, box, children), type: 'GROUP' };
}

function instanceOf(component: FrameNode): InstanceNode {
  return { ...component, type: 'INSTANCE', componentId: '3:1', overrides: [] };
}

export function rectangle(
  name: string,
  box: Box,
  more: Partial<RectangleNode> = {},
): RectangleNode {
  return { ...layer(name, box), type: 'RECTANGLE', fills: [solid('#d9d9d9')], ...more };
}

export function ellipse(name: string, box: Box, more: Partial<EllipseNode> = {}): EllipseNode {
  const arcData = { startingAngle: 0, endingAngle: 2 * Math.PI, innerRadius: 0 };
  return { ...layer(name, box), type: 'ELLIPSE', fills: [solid('#d9d9d9')], arcData, ...more };
}

export function vector(box: Box, more: Partial<VectorNode> = {}): VectorNode {
  return { ...layer('Vector', box), type: 'VECTOR', fills: [solid('#2563eb')], ...more };
}

export function line(box: Box, more: Partial<LineNode> = {}): LineNode {
  return { ...layer('Line', box), type: 'LINE', strokes: [solid('#e5e7eb')], ...more };
}

export function text(characters: string, box: Box, more: Partial<TextNode> = {}): TextNode {
  return {
    ...layer(characters, box),
    type: 'TEXT',
    characters,
    fills: [solid('#111827')],
    characterStyleOverrides: [],
    styleOverrideTable: {},
    lineTypes: ['NONE'],
    lineIndentations: [0],
    ...more,
    style: {
      fontFamily: 'Arial',
      fontWeight: 400,
      fontSize: 16,
      letterSpacing: 0,
      lineHeightPx: 24,
      lineHeightUnit: 'PIXELS',
      textAlignHorizontal: 'LEFT',
      textAlignVertical: 'TOP',
      textAutoResize: 'WIDTH_AND_HEIGHT',
      ...more.style,
    },
  };
}

export const padding = (y: number, x: number = y): Partial<FrameNode> => ({
  paddingTop: y,
  paddingBottom: y,
  paddingLeft: x,
  paddingRight: x,
});

/** The same as `cardPage` in card.ts, with other words. */
export function screen(): FrameNode {
  const fills = { layoutSizingHorizontal: 'FILL', layoutSizingVertical: 'HUG' } as const;
  const title = text('Clay teapot', [64, 200, 272, 28], {
    ...fills,
    style: { fontSize: 20, fontWeight: 700, lineHeightPx: 28, textAutoResize: 'HEIGHT' },
  });
  const icon = instanceOf(frame('Star', [64, 244, 24, 24], [vector([66, 246, 20, 20])]));
  const rating = text('Well liked', [96, 244, 70, 24], { fills: [solid('#4b5563')] });
  const row = frame('Rating', [64, 244, 272, 24], [icon, rating], {
    ...fills,
    layoutMode: 'HORIZONTAL',
    itemSpacing: 8,
  });
  const label = text('Buy', [80, 292, 28, 24], { fills: [solid('#ffffff')] });
  const button = frame('Button', [64, 284, 60, 40], [label], {
    ...padding(8, 16),
    layoutMode: 'HORIZONTAL',
    cornerRadius: 6,
    fills: [solid('#2563eb')],
  });
  const photo = rectangle('Photo', [64, 64, 272, 120], {
    fills: [PHOTO],
    layoutSizingHorizontal: 'FILL',
  });
  const card = frame('Card', [40, 40, 320, 308], [photo, title, row, instanceOf(button)], {
    ...padding(24),
    layoutMode: 'VERTICAL',
    counterAxisSizingMode: 'FIXED',
    itemSpacing: 16,
    cornerRadius: 12,
    fills: [solid('#ffffff')],
    strokes: [solid('#d1d5db')],
  });
  return frame('Home', [0, 0, 600, 500], [card], {
    id: '1:2',
    clipsContent: true,
    fills: [solid('#f3f4f6')],
  });
}

const FILE = {
  name: 'Shop',
  role: 'viewer',
  lastModified: '2026-03-01T10:00:00Z',
  editorType: 'figma',
  thumbnailUrl: 'https://pictures.example/thumbnail?signature=signed',
  version: '42',
} as const;
const LIBRARY = { components: {}, componentSets: {}, schemaVersion: 0, styles: {} };

export function nodesAnswer(document: SubcanvasNode): GetFileNodesResponse {
  return { ...FILE, nodes: { [document.id]: { document, ...LIBRARY } } };
}

export function fileAnswer(children: SubcanvasNode[]): GetFileResponse {
  const scrollBehavior = 'SCROLLS';
  return {
    ...FILE,
    ...LIBRARY,
    document: {
      ...{ id: '0:0', name: 'Document', type: 'DOCUMENT', scrollBehavior },
      children: [
        {
          ...{ id: '0:1', name: 'Page 1', type: 'CANVAS', scrollBehavior, children },
          backgroundColor: { r: 1, g: 1, b: 1, a: 1 },
          prototypeStartNodeID: null,
          flowStartingPoints: [],
          prototypeDevice: { type: 'NONE', rotation: 'NONE' },
        },
      ],
    },
  };
}

export function imagesAnswer(id: string, url: string | null): GetImagesResponse {
  return { err: null, images: { [id]: url } };
}
