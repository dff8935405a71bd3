// Refuses a wrong request before anything is started.

import type { Action } from '../../browser/actions.ts';
import { readActions } from '../../contract/parse.ts';
import { UsageError } from '../../report/errors.ts';
import type { InspectOptions } from './inspection.ts';

const MIN_PX = 200;
const MAX_PX = 3840;

export function checkRequest({ target, width, height, selectors = [] }: InspectOptions): void {
  if (!target) throw new UsageError('bad-target', 'Give an address, a file or a route to inspect.');
  if (
    [width, height].some(
      (px) => px !== undefined && !(Number.isInteger(px) && px >= MIN_PX && px <= MAX_PX),
    )
  ) {
    throw new UsageError(
      'bad-size',
      `Give width and height as whole pixels, from ${MIN_PX} to ${MAX_PX}.`,
    );
  }
  if (selectors.some((selector) => selector.trim() === '')) {
    throw new UsageError('bad-selector', 'A selector cannot be empty. Give none for an outline.');
  }
}

export function checkActions(written: unknown[]): Action[] {
  const { actions, mistakes } = readActions(written, []);
  if (mistakes.length === 0) return actions;
  const lines = mistakes.map(({ path, message }) => `Action ${Number(path[0]) + 1}: ${message}`);
  throw new UsageError('bad-action', lines.join('\n'));
}

/** Scripts spell `z-index` as `zIndex`. A custom property keeps its case. */
export function propertyOf(name: string): string {
  return name.startsWith('--') ? name : name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
}
