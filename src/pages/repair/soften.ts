// For a rigid declaration, the yielding ones that mean the same.

export interface Softening {
  /** Declarations, as in a style attribute. */
  css: string;
  /** It stands beside the declaration, not in its place. */
  isAdded?: boolean;
  cost: number;
}

export interface Circumstances {
  /** Viewport widths at which a size that grows with the viewport may reach its full value. */
  fullAt: number[];
  fontSize: number;
}

type Softener = (value: string, circumstances: Circumstances, property: string) => Softening[];

const LENGTH = /^([\d.]+)(px|r?em|ch|pt|vw|[sdl]?vh)$/;
const TRACK = String.raw`[\d.]+(?:px|r?em|ch)`;
const EM_PX = 16;
const SMALLEST_TEXT_PX = 14;
const READABLE_LINE_HEIGHT = 1.2;

const short = (value: number): number => Math.floor(value * 10) / 10;

function toPx(value: string): number | undefined {
  const [, number, unit] = /^([\d.]+)(px|rem)$/.exec(value) ?? [];
  return number ? Number(number) * (unit === 'px' ? 1 : EM_PX) : undefined;
}

const width: Softener = (value) => {
  if (value === '100vw') return [{ css: 'width: 100%', cost: 0.8 }];
  if (value === '100%') return [{ css: 'box-sizing: border-box', isAdded: true, cost: 1.2 }];
  const capped = { css: 'max-width: 100%', isAdded: true, cost: 1.1 };
  if (!LENGTH.test(value)) return [capped];
  return [
    { css: `max-width: ${value}`, cost: 1 },
    capped,
    { css: `min-width: ${value}`, cost: 1.2 },
    { css: `width: 100%; max-width: ${value}`, cost: 1.3 },
    { css: `width: 100%; max-width: ${value}; box-sizing: border-box`, cost: 1.8 },
  ];
};

const minWidth: Softener = (value) => {
  if (!LENGTH.test(value)) return [];
  const css = `min-width: min(${value}, 100%)`;
  return [
    { css, cost: 1 },
    { css: `${css}; box-sizing: border-box`, cost: 1.5 },
    { css: `width: 100%; max-width: ${value}`, cost: 1.8 },
  ];
};

const columns: Softener = (value, _, property) => {
  const repeated = new RegExp(String.raw`^repeat\([\w-]+,\s*(?:minmax\(\s*)?(${TRACK})`);
  const least = repeated.exec(value)?.[1];
  const mode = value.includes('auto-fill') ? 'auto-fill' : 'auto-fit';
  const shrinking = value.replace(
    new RegExp(String.raw`minmax\([^()]*\)|[\d.]+fr|${TRACK}`, 'g'),
    (track) =>
      track.startsWith('minmax') ? track.replace(/\([^,]*/, '(0') : `minmax(0, ${track})`,
  );
  const values: [string | undefined, number][] = [
    [least && `repeat(${mode}, minmax(min(${least}, 100%), 1fr))`, 1],
    [shrinking, 1.6],
  ];
  return values.flatMap(([text, cost]) => (text ? [{ css: `${property}: ${text}`, cost }] : []));
};

const fontSize: Softener = (value, { fullAt }) => {
  const px = toPx(value);
  if (!px || px < 1.5 * SMALLEST_TEXT_PX) return [];
  const least = Math.max(SMALLEST_TEXT_PX, Math.round(px / 2));
  const floor = value.endsWith('px') ? `${least}px` : `${least / EM_PX}rem`;
  return fullAt.map((at, order) => ({
    css: `font-size: clamp(${floor}, ${short((100 * px) / at + 0.1)}vw, ${value})`,
    cost: 2 + order / 4,
  }));
};

const spacing: Softener = (value, { fullAt }, property) => {
  const px = toPx(value);
  if (!px || px < 1.5 * EM_PX) return [];
  return fullAt.map((at, order) => ({
    css: `${property}: min(${value}, ${short((100 * px) / at + 0.1)}vw)`,
    cost: 2.6 + order / 4,
  }));
};

const lineHeight: Softener = (value, circumstances) => {
  const px = toPx(value);
  // A unit on what was meant as a ratio.
  if (px && px >= 1 && px < 3) return [{ css: `line-height: ${px}`, cost: 1 }];
  const ratio = px ? px / circumstances.fontSize : Number(value);
  const css = `line-height: ${READABLE_LINE_HEIGHT}`;
  if (ratio < 1)
    return [
      { css: 'line-height: 1', cost: 1.8 },
      { css, cost: 2 },
    ];
  return px ? [{ css, cost: 3 }] : [];
};

const flex: Softener = (value) => {
  const [, grow, basis] = /^([\d.]+)\s+[\d.]+\s+(\S+)$/.exec(value) ?? [];
  if (!basis) return [];
  const shrinking = `flex: ${grow} 1 ${basis}`;
  return [
    { css: shrinking, cost: 1.2 },
    { css: `${shrinking}; min-width: 0`, cost: 1.6 },
  ];
};

/** `16.7%` means a sixth, and six of them do not fit in a row. */
const exactShare: Softener = (value, _, property) => {
  const [written = '', percent] = /([\d.]+)%$/.exec(value) ?? [];
  const parts = Math.round(100 / Number(percent));
  const excess = parts * Number(percent) - 100;
  const isRoundedUp = parts > 1 && excess > 0 && excess <= parts / 2;
  const css = `${property}: ${value.replace(written, `calc(100% / ${parts})`)}`;
  return isRoundedUp ? [{ css, cost: 0.8 }] : [];
};

/** What is parked far to the left lengthens a page that reads from right to left. */
const parked: Softener = (value) =>
  /^-(\d{4,}px|\d{3,}r?em)$/.test(value) ? [{ css: `inset-inline-start: ${value}`, cost: 1 }] : [];

const SOFTENERS: Record<string, Softener> = {
  width,
  'min-width': minWidth,
  'max-width': (value) =>
    LENGTH.test(value)
      ? [
          { css: `max-width: min(${value}, 100%)`, cost: 1.5 },
          { css: 'min-width: min-content', isAdded: true, cost: 3 },
        ]
      : [],
  height: (value) =>
    LENGTH.test(value) || value === '100%' ? [{ css: `min-height: ${value}`, cost: 1 }] : [],
  'max-height': () => [{ css: 'overflow-y: auto', isAdded: true, cost: 2 }],
  overflow: (value) =>
    /^(hidden|clip)$/.test(value) ? [{ css: 'overflow: auto', cost: 2.8 }] : [],
  'grid-template-columns': columns,
  'font-size': fontSize,
  'line-height': lineHeight,
  flex,
  'white-space': (value) => (value === 'pre' ? [{ css: 'white-space: pre-wrap', cost: 1.5 }] : []),
  position: (value) => (value === 'fixed' ? [{ css: 'position: sticky', cost: 2.5 }] : []),
};

const SOFTENERS_OF_SEVERAL: [RegExp, Softener][] = [
  [/^((column-)?gap|(margin|padding)-(left|right|inline(-start|-end)?)|left|right)$/, spacing],
  [/^(left|right)$/, parked],
  [/^((max-)?width|flex(-basis)?)$/, exactShare],
];

export function soften(property: string, value: string, circumstances: Circumstances): Softening[] {
  const own = Object.hasOwn(SOFTENERS, property) ? SOFTENERS[property] : undefined;
  const shared = SOFTENERS_OF_SEVERAL.filter(([properties]) => properties.test(property));
  return [own, ...shared.map(([, softener]) => softener)]
    .flatMap((softener) => softener?.(value, circumstances, property) ?? [])
    .filter(({ css }) => css !== `${property}: ${value}`);
}
