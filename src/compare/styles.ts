import { formatHex, formatHex8, parse } from 'culori';

export interface StyleChange {
  property: string;
  before: string;
  after: string;
}

type Values = Record<string, string>;

const INHERITED =
  /^(color|visibility|font-.*|line-height|letter-spacing|text-align|text-transform|white-space)$/;

/** Properties whose change only follows from another's. */
const FOLLOWS: Record<string, string> = {
  'line-height': 'font-size',
  'letter-spacing': 'font-size',
  'border-color': 'color',
};

function readable(value: string, origin: string): string {
  return value.replaceAll(origin, '').replace(/rgba?\([^)]*\)/g, (css) => {
    const colour = parse(css);
    if (!colour) return css;
    if (colour.alpha === 0) return 'transparent';
    return (colour.alpha ?? 1) < 1 ? formatHex8(colour) : formatHex(colour);
  });
}

export function diffStyles(base: Values, head: Values, origins: [string, string]): StyleChange[] {
  const changes = Object.keys(head)
    .filter((property) => base[property] !== head[property])
    .map((property) => ({
      property,
      before: readable(base[property] ?? '', origins[0]),
      after: readable(head[property] ?? '', origins[1]),
    }))
    .filter(({ before, after }) => before !== after);
  const hasBorder = head['border-width'] !== '0px' || base['border-width'] !== '0px';
  return changes.filter(({ property }) => hasBorder || !/^border-(color|style)$/.test(property));
}

/** Leaves out what the element only takes over from its parent's change. */
export function ownChanges(changes: StyleChange[], ofParent: StyleChange[]): StyleChange[] {
  const has = (list: StyleChange[], property: string | undefined): boolean =>
    list.some((change) => change.property === property);
  const parentFontChanged = has(ofParent, 'font-size');
  return changes.filter(({ property, before, after }) => {
    if (has(changes, FOLLOWS[property])) return false;
    // Sizes in em change with the font size.
    if (parentFontChanged && has(changes, 'font-size')) return property.includes('color');
    const same = ofParent.some(
      (change) =>
        change.property === property && change.before === before && change.after === after,
    );
    return !(same && INHERITED.test(property));
  });
}

export function describeStyles(changes: StyleChange[]): string {
  const short = (value: string): string => (value.length > 36 ? `${value.slice(0, 35)}…` : value);
  const told = changes
    .slice(0, 2)
    .map(({ property, before, after }) => `${property} ${short(before)} → ${short(after)}`);
  const more = changes.length > told.length ? ` and ${changes.length - told.length} more` : '';
  return told.join(', ') + more;
}
