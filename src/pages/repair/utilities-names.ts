// What Tailwind and Bootstrap call a declaration, and a width of the screen.

import type { Vocabulary } from './tokens.ts';

export interface Framework {
  /** The first width of each screen, ascending. */
  screens: Record<string, number>;
  /** The class from that screen up. */
  from(screen: string, name: string): string;
  /** The classes for a declaration, the usual one first. */
  namesOf(property: string, value: string): string[];
}

const BOOTSTRAP_NAMES: Record<string, string[]> = {
  'flex-wrap: wrap': ['flex-wrap'],
  'flex-direction: column': ['flex-column'],
  'flex-shrink: 0': ['flex-shrink-0'],
  'flex-shrink: 1': ['flex-shrink-1'],
  'max-width: 100%': ['mw-100'],
  'width: 100%': ['w-100'],
  'width: auto': ['w-auto'],
  'height: auto': ['h-auto'],
  'min-height: 100vh': ['min-vh-100'],
  'white-space: normal': ['text-wrap'],
  'overflow-wrap: break-word': ['text-break'],
  'overflow-wrap: anywhere': ['text-break'],
  'overflow: auto': ['overflow-auto'],
  'overflow: visible': ['overflow-visible'],
  'overflow-x: auto': ['overflow-x-auto', 'overflow-auto'],
  'overflow-y: auto': ['overflow-y-auto', 'overflow-auto'],
  'display: block': ['d-block'],
  'object-fit: cover': ['object-fit-cover'],
  'object-fit: contain': ['object-fit-contain'],
};

const TAILWIND_NAMES: Record<string, string> = {
  'flex-wrap: wrap': 'flex-wrap',
  'flex-direction: column': 'flex-col',
  'flex-shrink: 0': 'shrink-0',
  'flex-shrink: 1': 'shrink',
  'overflow-wrap: break-word': 'break-words',
  'word-break: break-all': 'break-all',
  'display: block': 'block',
  'position: static': 'static',
  'position: relative': 'relative',
  'table-layout: fixed': 'table-fixed',
  'box-sizing: border-box': 'box-border',
  'min-height: 100vh': 'min-h-screen',
};

const TAILWIND_STEMS: Record<string, string> = {
  width: 'w',
  height: 'h',
  'min-width': 'min-w',
  'max-width': 'max-w',
  'min-height': 'min-h',
  'max-height': 'max-h',
  overflow: 'overflow',
  'overflow-x': 'overflow-x',
  'overflow-y': 'overflow-y',
  'white-space': 'whitespace',
  'object-fit': 'object',
  'z-index': 'z',
};

function tailwindNames(property: string, value: string): string[] {
  const named = TAILWIND_NAMES[`${property}: ${value}`];
  if (named) return [named];
  const stem = TAILWIND_STEMS[property];
  const arbitrary = value.replace(/,\s+/g, ',').replace(/\s+/g, '_');
  if (!stem) return property === 'overflow-wrap' ? [`[${property}:${arbitrary}]`] : [];
  if (value === '100%') return [`${stem}-full`];
  return [/^([a-z-]+|0)$/.test(value) ? `${stem}-${value}` : `${stem}-[${arbitrary}]`];
}

export const TAILWIND: Framework = {
  screens: { sm: 640, md: 768, lg: 1024, xl: 1280 },
  from: (screen, name) => `${screen}:${name}`,
  namesOf: tailwindNames,
};

export const BOOTSTRAP: Framework = {
  screens: { sm: 576, md: 768, lg: 992, xl: 1200 },
  from: (screen, name) => name.replace('-', `-${screen}-`),
  namesOf: (property, value) => BOOTSTRAP_NAMES[`${property}: ${value}`] ?? [],
};

export function frameworkOf({ hasTailwind, classes }: Vocabulary): Framework | undefined {
  if (hasTailwind) return TAILWIND;
  return classes.has('d-flex') && classes.has('flex-wrap') ? BOOTSTRAP : undefined;
}

/** The first screen that is wider than `width`. */
export function screenAbove({ screens }: Framework, width: number): [string, number] | undefined {
  return Object.entries(screens).find(([, first]) => first > width);
}
