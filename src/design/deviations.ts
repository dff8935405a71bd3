// Matches a page with its design, and tells each deviation once.

import { groupBy } from '../report/lists.ts';
import { match } from './match.ts';
import { observeAlignment } from './observe/alignment.ts';
import type { Observation } from './observe/observation.ts';
import { observePresence } from './observe/presence.ts';
import { observeSizes } from './observe/size.ts';
import { observeSpacing } from './observe/spacing.ts';
import { observeStyle } from './observe/style.ts';
import { REDRAWINGS } from './redraw.ts';
import type { Comparison, Deviation, Pair, Sketch } from './sketch.ts';
import { type Node, type Structure, structureOf } from './structure.ts';

/** Observations belong together if a chain of shared causes links them. */
function groupByCause(observations: Observation[]): Observation[][] {
  const links = new Map<string, string>();
  const headOf = (cause: string = ''): string => {
    let head = cause;
    while (links.has(head)) head = links.get(head) as string;
    if (head !== cause) links.set(cause, head);
    return head;
  };
  for (const { causes } of observations) {
    const [first = '', ...others] = new Set(causes.map(headOf));
    for (const other of others) links.set(other, first);
  }
  return groupBy(observations, ({ causes }) => headOf(causes[0])).map(([, group]) => group);
}

function tell(all: Observation[]): Deviation {
  const told = all.reduce((best, next) => ((next.rank ?? 0) < (best.rank ?? 0) ? next : best));
  const { kind, property, design, page, culprit } = told;
  const count = kind === 'missing' ? all.length : new Set(all.map((one) => one.culprit)).size;
  const { message, advice } = told.tell(all);
  const others = count === 2 ? '1 more element' : `${count - 1} more elements`;
  return {
    kind,
    property,
    message: count > 1 ? `${message} The same goes for ${others}.` : message,
    advice,
    selector: culprit.part.selector,
    count,
    design,
    page,
  };
}

type Both = [design: Structure, page: Structure];

function matched(sketches: Sketch[]): Both {
  const [design, page] = sketches.map(structureOf) as Both;
  match(design.root, page.root);
  return [design, page];
}

const unmatchedOf = (both: Both): Node[] =>
  both.flatMap(({ nodes }) => nodes.filter(({ isVisible, twin }) => isVisible && !twin));

const hasLoneSurface = ({ nodes }: Structure): boolean =>
  nodes.some(({ isVisible, twin, part }) => isVisible && !twin && part.role === 'surface');

/** A surface with no counterpart may be drawn by other means on the other side. */
function bestMatched(sketches: Sketch[]): Both {
  let best = matched(sketches);
  for (const redraw of REDRAWINGS) {
    if (!best.some(hasLoneSurface)) break;
    const tried = matched(sketches.map((sketch) => ({ ...sketch, root: redraw(sketch.root) })));
    if (unmatchedOf(tried).length < unmatchedOf(best).length) best = tried;
  }
  return best;
}

export function findDeviations(designSketch: Sketch, pageSketch: Sketch): Comparison {
  const [design, page] = bestMatched([designSketch, pageSketch]);
  const misaligned = observeAlignment(design, page);
  const observations = [
    ...observePresence(design, 'missing'),
    ...observePresence(page, 'extra'),
    ...observeSpacing(design, page, misaligned),
    ...misaligned,
    ...page.nodes.flatMap(observeStyle),
  ];
  const sizes = observeSizes(design, page, observations);
  return {
    sketches: [design.sketch, page.sketch],
    pairs: page.nodes.flatMap(({ twin, part }): Pair[] => (twin ? [[twin.part, part]] : [])),
    deviations: groupByCause([...observations, ...sizes]).map(tell),
  };
}
