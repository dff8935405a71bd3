import { wcagContrast } from 'culori';
import type { Looks, Palette, Template } from '../format/looks.ts';
import { named } from '../format/names.ts';
import type { Spec } from '../format/spec.ts';

const AA = 4.5;

function readsOn(background: string, { ink, muted, accent }: Palette): boolean {
  return [ink, muted, accent].every((colour) => wcagContrast(colour, background) >= AA);
}

/** The spec's own, or the template's, or else one that can be read on the spec's background. */
export function paletteOf(
  { palette, background }: Spec,
  template: Template,
  looks: Looks,
): Palette {
  const usual = named('palette', palette ?? template.palette, looks.palettes);
  if (palette || !background || background === '#00000000') return usual;
  const candidates = [usual, ...Object.values(looks.palettes)];
  const readable = candidates.find((candidate) => readsOn(background, candidate));
  if (readable) return readable;
  const isDark = wcagContrast('white', background) > wcagContrast('black', background);
  const [ink, onAccent] = isDark ? ['#ffffff', '#000000'] : ['#000000', '#ffffff'];
  return { ...usual, background: onAccent, ink, muted: ink, accent: ink, onAccent };
}
