// Draws a template's decoration, and QR codes, as SVG.
import type { Rect } from '../../browser/facts.ts';
import type { Layer, Looks, Motif, Palette, Role, Template } from '../format/looks.ts';
import { named } from '../format/names.ts';
import type { Spec } from '../format/spec.ts';
import { shapeOf, unitOf } from './layout.ts';

interface Paint {
  fill?: Role;
  stroke?: Role;
}

function paint({ fill, stroke }: Paint, width: number, palette: Palette): string {
  const outline = stroke ? ` stroke="${palette[stroke]}" stroke-width="${width}"` : '';
  return `fill="${fill ? palette[fill] : 'none'}"${outline}`;
}

function drawMotif(motif: Motif, palette: Palette): string {
  const paths = motif.paths.flatMap((path) =>
    path.copies.map(([x, y, turn = 0, scale = 1]) => {
      const transform = `translate(${x} ${y}) rotate(${turn}) scale(${scale})`;
      const look = `${paint(path, path.width, palette)} opacity="${path.opacity}"`;
      return `<path d="${path.d}" transform="${transform}" ${look}/>`;
    }),
  );
  return paths.join('');
}

function drawLayer(layer: Layer, canvas: Spec['canvas'], looks: Looks, palette: Palette): string {
  const unit = unitOf(canvas);
  const shiftX = layer.shift[0] * unit;
  const shiftY = layer.shift[1] * unit;
  if (layer.motif === undefined) {
    const inset = layer.inset * unit;
    const place = `x="${inset + shiftX}" y="${inset + shiftY}" rx="${layer.radius * unit}"`;
    const size = `width="${canvas.width - 2 * inset}" height="${canvas.height - 2 * inset}"`;
    return `<rect ${place} ${size} ${paint(layer, layer.width * unit, palette)}/>`;
  }
  const motif = named('motif', layer.motif, looks.motifs);
  const [width, height] = motif.size;
  const cover = Math.max(canvas.width / width, canvas.height / height);
  const transform = [
    `translate(${(layer.at[0] * canvas.width) / 100} ${(layer.at[1] * canvas.height) / 100})`,
    `translate(${shiftX} ${shiftY}) rotate(${layer.turn})`,
    `scale(${layer.size === undefined ? cover : (layer.size * unit) / width})`,
    `translate(${-width / 2} ${-height / 2})`,
  ];
  return `<g transform="${transform.join(' ')}">${drawMotif(motif, palette)}</g>`;
}

export function drawLayers(
  template: Template,
  canvas: Spec['canvas'],
  looks: Looks,
  palette: Palette,
): string {
  const layers = template.layers
    .filter(({ shapes }) => shapes.includes(shapeOf(canvas)))
    .map((layer) => drawLayer(layer, canvas, looks, palette));
  const size = `width="${canvas.width}" height="${canvas.height}"`;
  return `<svg class="layers" aria-hidden="true" ${size} stroke-linecap="round">${layers.join('')}</svg>`;
}

/** A motif that covers a box, as a picture would. One that bleeds is cut only by the canvas. */
export function drawFigure(motif: Motif, box: Rect, palette: Palette, bleeds: boolean): string {
  const nearText = box.x > 0 ? 'xMinYMax' : 'xMaxYMax';
  const anchor = bleeds ? nearText : 'xMidYMid';
  const view = `viewBox="0 0 ${motif.size.join(' ')}" preserveAspectRatio="${anchor} slice"`;
  const size = `width="${box.width}" height="${box.height}"`;
  return `<svg class="art" aria-hidden="true" ${size} ${view} stroke-linecap="round">${drawMotif(motif, palette)}</svg>`;
}

/** Black on white whatever the palette, since scanners expect it. */
export function drawQrCode(modules: boolean[][]): string {
  const side = modules.length;
  const squares = modules.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  const ground = `<rect width="${side}" height="${side}" rx="1.5" fill="#fff"/>`;
  const code = `<path d="${squares.join('')}" shape-rendering="crispEdges"/>`;
  return `<svg viewBox="0 0 ${side} ${side}">${ground}${code}</svg>`;
}
