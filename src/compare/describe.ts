import { showsContent } from '../browser/content.ts';
import { nameOf, quote, sentence } from '../browser/naming.ts';
import { bottom } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { describeStyles } from './styles.ts';
import { type Looks, pairsOf, type VisualChange } from './visual.ts';

function amounts(...steps: [number, string, string][]): string {
  return steps
    .filter(([distance]) => Math.abs(distance) >= 0.5)
    .map(
      ([distance, more, less]) =>
        `${Math.round(Math.abs(distance))} px ${distance > 0 ? more : less}`,
    )
    .join(' and ');
}

function resizing(base: Box, head: Box): string {
  return amounts(
    [head.rect.width - base.rect.width, 'wider', 'narrower'],
    [head.rect.height - base.rect.height, 'taller', 'shorter'],
  );
}

/** What happened to the element, without its name. */
export function predicateOf({ kind, base, head, styles = [] }: VisualChange): string {
  if (!base) return 'is new';
  if (!head) return 'is gone';
  const size = resizing(base, head);
  if (kind === 'text')
    return `used to read ${quote(base.element.text || (base.element.attributes.placeholder ?? ''))}`;
  if (kind === 'style') {
    return size ? `is ${size} (${describeStyles(styles)})` : `changed: ${describeStyles(styles)}`;
  }
  if (kind === 'resized') return `is ${size}`;
  if (kind === 'pixels') return 'looks different';
  return `moved ${amounts([head.rect.x - base.rect.x, 'right', 'left'], [head.rect.y - base.rect.y, 'down', 'up'])}`;
}

/** Such as `14 elements below moved down`, for a change that takes more or less height. */
function consequenceOf({ base, head, styles }: VisualChange, looks: Looks): string {
  const growth = (head?.rect.height ?? 0) - (base?.rect.height ?? 0);
  if (Math.abs(growth) < 0.5 && !styles?.some(({ property }) => property === 'margin')) return '';
  const below = pairsOf(looks).filter((pair) => {
    if (!showsContent(pair.head)) return false;
    return head
      ? pair.head.rect.y >= bottom(head.rect) - 1
      : base && pair.base.rect.y >= bottom(base.rect) - 1;
  });
  const shifts = below.map((pair) => pair.head.rect.y - pair.base.rect.y);
  const down = shifts.filter((shift) => shift >= 0.5).length;
  const up = shifts.filter((shift) => shift <= -0.5).length;
  const count = Math.max(down, up);
  if (count === 0) return '';
  return `; ${count} ${count === 1 ? 'element' : 'elements'} below moved ${down >= up ? 'down' : 'up'}`;
}

export function describeChange(change: VisualChange, others: number, looks: Looks): string {
  const name = sentence(nameOf((change.head ?? change.base) as Box));
  const alike = others > 0 ? `, like ${others} more` : '';
  return `${name} ${predicateOf(change)}${alike}${consequenceOf(change, looks)}`;
}
