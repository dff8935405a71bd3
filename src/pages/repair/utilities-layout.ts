// The classes that a developer would write in place of one that breaks a layout.

import type { ClassSwap } from './utilities-lists.ts';
import { BOOTSTRAP, type Framework, screenAbove, TAILWIND } from './utilities-names.ts';

type Declarations = Record<string, string>;

/** A class for narrow screens, if it takes one, and what they then have. */
type Narrow = [name: string | undefined, set: Declarations];

const SIZE = /^(?:(\w+):)?(w|h|min-w)-(\d+(?:\.\d+)?|screen|\[.+\])$/;
const SPACING = /^-?(m|p)([xlrse]?)-(\d+|\[.+\])$/;
const SIDES: Record<string, string> = {
  x: '-inline',
  l: '-left',
  r: '-right',
  s: '-inline-start',
  e: '-inline-end',
};
const TYPE_SCALE: Record<string, number> = {
  '6xl': 3.75,
  '5xl': 3,
  '4xl': 2.25,
  '3xl': 1.875,
  '2xl': 1.5,
};

function lengthOf(size: string, axis: string): string {
  if (size === 'screen') return axis === 'h' ? '100vh' : '100vw';
  return size.startsWith('[') ? size.slice(1, -1).replaceAll('_', ' ') : `${Number(size) / 4}rem`;
}

/** Turns a fixed size into a limit, so that it holds wherever there is room. */
function asLimit(name: string): ClassSwap[] {
  const [, screen, axis, size = ''] = SIZE.exec(name) ?? [];
  const from = screen ? TAILWIND.screens[screen] : undefined;
  if (!axis || (screen && !from)) return [];
  const length = lengthOf(size, axis);
  const swap = (add: string[], set: Declarations, cost: number): ClassSwap => ({
    remove: [name],
    add: add.map((one) => (screen ? TAILWIND.from(screen, one) : one)),
    effect: { set, widths: from ? { from } : undefined },
    cost,
  });
  if (axis === 'h') return [swap([`min-h-${size}`], { height: 'auto', 'min-height': length }, 0.5)];
  if (size === 'screen') return [swap(['w-full'], { width: '100%', 'min-width': 'auto' }, 0.5)];
  const capped = { width: length, 'max-width': '100%', 'min-width': 'auto' };
  const limit = { 'max-width': length, 'min-width': 'auto' };
  if (axis === 'min-w') return [swap([`w-${size}`, 'max-w-full'], capped, 1.5)];
  return [
    swap([`max-w-${size}`], { ...limit, width: 'auto' }, 0.5),
    swap(['w-full', `max-w-${size}`], { ...limit, width: '100%' }, 0.7),
    swap([`w-${size}`, 'max-w-full'], capped, 0.9),
  ];
}

function narrowInTailwind(name: string): Narrow[] {
  const columns = (count: number): Narrow => [
    `grid-cols-${count}`,
    { 'grid-template-columns': `repeat(${count}, minmax(0, 1fr))` },
  ];
  if (/^(whitespace|text)-nowrap$/.test(name)) return [[undefined, { 'white-space': 'normal' }]];
  if (/^(flex-)?shrink-0$/.test(name)) return [[undefined, { 'flex-shrink': '1' }]];
  if (/^min-w-/.test(name)) return [[undefined, { 'min-width': 'auto' }]];
  if (/^w-(max|\d+|\[.+\])$/.test(name)) return [[undefined, { width: 'auto' }]];
  if (/^grid-cols-([4-9]|1\d)$/.test(name)) return [columns(2), columns(1)];
  if (/^grid-cols-([23]|\[.+\])$/.test(name)) return [columns(1)];
  if (name === 'absolute') return [[undefined, { position: 'static' }]];
  if (/^text-([3-9]xl|\[\d+px\])$/.test(name)) {
    const steps = Object.entries(TYPE_SCALE).filter(([step]) => `text-${step}` < name);
    return steps.map(([step, rem]) => [`text-${step}`, { 'font-size': `${rem}rem` }]);
  }
  const [, kind, side = ''] = SPACING.exec(name) ?? [];
  if (kind === 'm') return [[undefined, { [`margin${SIDES[side] ?? ''}`]: '0' }]];
  return kind ? [[`p${side}-4`, { [`padding${SIDES[side] ?? ''}`]: '1rem' }]] : [];
}

function narrowOf(name: string, framework: Framework): Narrow[] {
  if (name === 'flex-nowrap') return [['flex-wrap', { 'flex-wrap': 'wrap' }]];
  if (name === 'flex-row') {
    return [[framework.namesOf('flex-direction', 'column')[0], { 'flex-direction': 'column' }]];
  }
  if (framework === TAILWIND) return narrowInTailwind(name);
  if (!/^col-([1-9]|1[01])$/.test(name)) return [];
  const share = (width: string): Declarations => ({ flex: '0 0 auto', width, 'max-width': width });
  return [
    ['col-6', share('50%')],
    ['col-12', share('100%')],
  ];
}

/** Keeps the author's class for the screens on which it does no harm. */
function fromWiderScreen(name: string, framework: Framework, widest: number): ClassSwap[] {
  const [screen, first] = screenAbove(framework, widest) ?? [];
  if (!screen || !first) return [];
  return narrowOf(name, framework)
    .filter(([narrow]) => narrow !== name)
    .map(([narrow, set], rank) => ({
      remove: [name],
      add: [...(narrow ? [narrow] : []), framework.from(screen, name)],
      effect: { set, widths: { to: first - 1 } },
      cost: 1 + rank / 10,
    }));
}

function inBootstrap(name: string): ClassSwap[] {
  const swap = (add: string, set: Declarations): ClassSwap[] => [
    { remove: [name], add: [add], effect: { set }, cost: 0.5 },
  ];
  if (name === 'vh-100') return swap('min-vh-100', { height: 'auto', 'min-height': '100vh' });
  return name === 'vw-100' ? swap('w-100', { width: '100%' }) : [];
}

/** `widest` is the widest screen that shows the defect. */
export function layoutSwaps(name: string, framework: Framework, widest: number): ClassSwap[] {
  const limits = framework === BOOTSTRAP ? inBootstrap(name) : asLimit(name);
  return [...limits, ...fromWiderScreen(name, framework, widest)];
}
