// Refuses a wrong request before anything is started.

import type { Action } from '../../browser/actions.ts';
import { isViewportSize, MAX_VIEWPORT_PX, MIN_VIEWPORT_PX } from '../../config/viewport.ts';
import { readActions } from '../../contract/parse.ts';
import { UsageError } from '../../report/errors.ts';
import type { InspectOptions } from './inspection.ts';

export function checkRequest({ target, width, height, selectors = [] }: InspectOptions): void {
  if (!target) throw new UsageError('bad-target', 'Give an address, a file or a route to inspect.');
  if ([width, height].some((px) => px !== undefined && !isViewportSize(px))) {
    throw new UsageError(
      'bad-size',
      `Give width and height as whole pixels, from ${MIN_VIEWPORT_PX} to ${MAX_VIEWPORT_PX}.`,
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
