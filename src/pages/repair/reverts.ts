// A repair that takes the change back is no repair.

import { isInside } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import { diffAttribute } from '../../probe/blame/attributes.ts';
import type { Swap } from '../../probe/blame/difference.ts';
import type { Sources } from '../../probe/blame/sources.ts';
import type { Attempt, Case, Remedy, StyleChange } from './remedy.ts';
import { splitDeclaration } from './sheets.ts';

const NEUTRAL = /: (auto|none|normal|static|nowrap|0|fit-content)$|^max-width: 100%$/;
const INHERITED = /^\s*(white-space|word-break|overflow-wrap)\s*:/;
const squeezed = (text: string): string => text.replace(/\s+/g, '');

function swapsOn({ box }: Remedy, { changes, base, head }: Case): Swap[] {
  const twin = base && counterpart(box, base, head);
  const inline = diffAttribute(
    'style',
    twin?.element.attributes.style ?? '',
    box.element.attributes.style ?? '',
  );
  const reaches = ({ boxes, now = '' }: StyleChange): boolean =>
    INHERITED.test(now) ? boxes.some((outer) => isInside(box, outer)) : boxes.includes(box);
  return [
    ...changes.filter((change) => change.kind === 'declaration' && reaches(change)),
    ...inline,
  ];
}

/** At every width it puts back a declaration of the base, or cancels one of the change. */
export function takesBack(remedy: Remedy, found: Case): boolean {
  if (remedy.widths) return false;
  const entries = Object.entries(remedy.set);
  return swapsOn(remedy, found).some(({ was = '', now = '' }) =>
    entries.some(([property, value]) => {
      if (squeezed(was) === squeezed(`${property}:${value}`)) return true;
      const [changed, written] = splitDeclaration(now);
      const overrides = !remedy.replaces && changed === property && value !== written;
      return overrides && NEUTRAL.test(`${property}: ${value}`);
    }),
  );
}

/** One of its edits writes changed lines as the base had them. */
export function restoresLines({ edits }: Attempt, { changed }: Sources): boolean {
  return edits.some(({ path, line, endLine, replacement }) => {
    const source = changed.find((one) => one.path === path);
    return source?.hunks.some(({ base, head }) => {
      if (endLine < head.start || line >= head.start + head.count) return false;
      const old = source.base.split('\n').slice(base.start - 1, base.start - 1 + base.count);
      return old.map(squeezed).includes(squeezed(replacement));
    });
  });
}
