import { describe, expect, test } from 'vitest';
import { parseFigmaUrl } from '../../src/design/figma/api.ts';
import { chooseLayer } from '../../src/design/figma/file.ts';
import { sketchFigma } from '../../src/design/figma/sketch.ts';
import type { Part } from '../../src/design/sketch.ts';
import {
  ellipse,
  fileAnswer,
  frame,
  group,
  line,
  nodesAnswer,
  onCanvas,
  PHOTO,
  padding,
  rectangle,
  screen,
  solid,
  text,
  vector,
} from './figma-nodes.ts';

const sketchOf = (json: unknown): Part => sketchFigma(chooseLayer(json, 'home.json')).root;
const partsOf = (...layers: Parameters<typeof frame>[2]): Part[] =>
  sketchOf(frame('Screen', [0, 0, 400, 400], layers, { clipsContent: true })).children;
const outline = ({ role, children }: Part): string =>
  children.length > 0 ? `${role}(${children.map(outline).join(' ')})` : role;

describe('layers', () => {
  test('frames and instances become surfaces, groups, texts, images and icons', () => {
    const root = sketchOf(screen());
    expect(outline(root)).toBe('surface(surface(image text group(icon text) surface(text)))');
    expect(root.children[0]).toMatchObject({
      rect: { x: 40, y: 40, width: 320, height: 308 },
      background: '#ffffff',
      border: { top: 1, left: 1 },
      borderColour: { top: '#d1d5db' },
      radius: [12, 12, 12, 12],
      flow: { kind: 'column', gap: { x: 0, y: 16 } },
      padding: { top: 23, right: 23, bottom: 23, left: 23 },
      sizing: { x: 'fixed', y: 'hug' },
    });
    const icon = root.children[0]?.children[2]?.children[0];
    expect(icon).toMatchObject({ rect: { width: 24, height: 24 }, colour: '#2563eb' });
  });

  test('what cannot be seen is left out', () => {
    const box = [10, 10, 50, 50] as const;
    expect(
      partsOf(
        frame('Hidden', [...box], [rectangle('Inside', [...box])], { visible: false }),
        rectangle('Transparent', [...box], { opacity: 0 }),
        rectangle('Fill off', [...box], { fills: [solid('#ff0000', { visible: false })] }),
        rectangle('Clipped', [500, 10, 50, 50]),
        frame('Empty', [...box], []),
        text(' ', [...box]),
      ),
    ).toEqual([]);
  });

  test.each([
    [{ fills: [solid('#000000', { opacity: 0.5 })] }, 'rgba(0, 0, 0, 0.5)'],
    [{ fills: [solid('#ffffff'), solid('#000000', { opacity: 0.2 })] }, '#cccccc'],
  ])('fills are mixed with their opacity: %#', (more, colour) => {
    expect(partsOf(rectangle('Box', [0, 0, 9, 9], more))[0]?.background).toBe(colour);
  });

  test('the colour of a faded text is not compared', () => {
    expect(partsOf(text('Faint', [0, 0, 40, 24], { opacity: 0.6 }))).toMatchObject([
      { colour: undefined },
    ]);
  });

  test('each corner and each side may have a value of its own', () => {
    const individualStrokeWeights = { top: 0, right: 0, bottom: 2, left: 0 };
    const [tab, dot] = partsOf(
      rectangle('Tab', [0, 0, 80, 40], {
        rectangleCornerRadii: [8, 4, 0, 0],
        strokes: [solid('#000000')],
        individualStrokeWeights,
      }),
      ellipse('Dot', [100, 0, 10, 10]),
    );
    expect(tab).toMatchObject({ radius: [8, 4, 0, 0], border: individualStrokeWeights });
    expect(dot?.radius).toEqual([5, 5, 5, 5]);
  });

  test('a rectangle holds the layers that lie on it', () => {
    const card = group(
      'Card',
      [0, 0, 200, 100],
      [rectangle('Back', [0, 0, 200, 100]), text('On it', [8, 8, 40, 24])],
    );
    expect(partsOf(card, text('Beside', [220, 8, 40, 24])).map(outline)).toEqual([
      'group(surface(text))',
      'text',
    ]);
  });

  test('a line is a thin surface, a large vector an image, and a row of icons stays a row', () => {
    const icons = [vector([0, 300, 16, 16]), vector([24, 300, 16, 16])];
    const parts = partsOf(
      line([0, 20, 400, 0]),
      vector([0, 40, 200, 200]),
      frame('Icons', [0, 300, 40, 16], icons, { layoutMode: 'HORIZONTAL' }),
    );
    expect(parts.map(outline)).toEqual(['surface', 'image', 'group(icon icon)']);
    expect(parts[0]).toMatchObject({ rect: { y: 19, height: 1 }, background: '#e5e7eb' });
  });

  test('three small bars are an icon', () => {
    const bars = [0, 7, 14].map((y) => rectangle('Bar', [0, y, 20, 2]));
    expect(partsOf(group('Menu', [0, 0, 20, 16], bars)).map(outline)).toEqual(['icon']);
  });

  test('a mask gives its shape to the picture', () => {
    const layers = [
      ellipse('Mask', [20, 20, 40, 40], { isMask: true }),
      rectangle('Photo', [0, 0, 90, 90], { fills: [PHOTO] }),
    ];
    expect(partsOf(group('Avatar', [20, 20, 40, 40], layers))[0]?.children).toMatchObject([
      { role: 'image', rect: { x: 20, y: 20, width: 40, height: 40 }, radius: [20, 20, 20, 20] },
    ]);
  });

  test('an automatic gap is none, and strokes may count in the layout', () => {
    const bar = frame('Bar', [0, 0, 400, 40], [], {
      ...padding(8),
      layoutMode: 'HORIZONTAL',
      primaryAxisAlignItems: 'SPACE_BETWEEN',
      itemSpacing: 117,
      strokes: [solid('#000000')],
      strokesIncludedInLayout: true,
    });
    expect(partsOf(bar)[0]).toMatchObject({ flow: { gap: { x: 0 } }, padding: { top: 8 } });
  });

  test('a text has the style of most of its characters, and no automatic line height', () => {
    const node = text('A bold claim', [0, 0, 90, 19], {
      style: { lineHeightUnit: 'INTRINSIC_%', letterSpacing: Math.fround(0.2), italic: true },
      characterStyleOverrides: [0, 0, ...Array(10).fill(7)],
      styleOverrideTable: { 7: { fontWeight: 700, fills: [solid('#dc2626')] } },
    });
    const [part] = partsOf(node);
    expect(part?.colour).toBe('#dc2626');
    expect(part?.font).toEqual({
      size: 16,
      weight: 700,
      family: 'Arial',
      letterSpacing: 0.2,
      isItalic: true,
      align: 'left',
    });
  });

  test('a text in a high box is as high as its lines', () => {
    const node = text('Middle', [0, 0, 90, 64], {
      style: { textAutoResize: 'NONE', textAlignVertical: 'CENTER' },
      absoluteRenderBounds: onCanvas([1, 26, 48, 12]),
    });
    expect(partsOf(node)[0]?.children[0]?.rect).toMatchObject({ y: 20, height: 24 });
  });
});

describe('saved JSON', () => {
  test('has three shapes', () => {
    expect(sketchOf(nodesAnswer(screen()))).toEqual(sketchOf(screen()));
    expect(sketchOf(fileAnswer([screen()]))).toEqual(sketchOf(screen()));
  });

  test('with several frames needs a name or an id', () => {
    const file = fileAnswer([screen(), frame('Cart', [0, 0, 9, 9], [], { id: '5:6' })]);
    expect(() => chooseLayer(file, 'a.json')).toThrow(
      /2 layers.*--design-selector: “Home” \(1:2\)/,
    );
    expect(chooseLayer(file, 'a.json', '5-6').name).toBe('Cart');
    expect(chooseLayer(file, 'a.json', 'Button').type).toBe('INSTANCE');
    expect(() => chooseLayer(file, 'a.json', 'Nope')).toThrow('no layer named “Nope”');
  });

  test.each([
    null,
    [],
    { name: 'shop' },
    { status: 403, err: 'Invalid token' },
    { ...screen(), children: 3 },
  ])('is refused if it is something else: %#', (json) => {
    expect(() => chooseLayer(json, 'a.json')).toThrow("a.json is not the JSON of Figma's REST API");
  });
});

test.each([
  ['design/KEY/Shop?node-id=1-2&t=x', { fileKey: 'KEY', nodeId: '1:2' }],
  ['file/KEY/Shop?node-id=1%3A2&version-id=7', { fileKey: 'KEY', nodeId: '1:2', version: '7' }],
  ['design/KEY/branch/TWIG/Shop?node-id=I1-2%3B3-4', { fileKey: 'TWIG', nodeId: 'I1:2;3:4' }],
])('reads the link %s', (path, link) => {
  expect(parseFigmaUrl(`https://www.figma.com/${path}`)).toEqual(link);
});
