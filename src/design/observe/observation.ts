import type { Dimension } from '../../images/dimensions.ts';
import { isNear } from '../geometry.ts';
import type { Deviation, Place } from '../sketch.ts';
import type { Node } from '../structure.ts';

/** One sighting of a deviation. Those that share a cause are told as one. */
export interface Observation extends Pick<Deviation, 'kind' | 'property' | 'design' | 'page'> {
  causes: string[];
  /** The part of the page to correct. */
  culprit: Node;
  /** Of one cause's observations, the lowest is told. */
  rank?: number;
  /** Takes all observations of the cause. Only the one that is told is put into words. */
  tell(all: Observation[]): Pick<Deviation, 'message' | 'advice'>;
}

export function placeAt({ part }: Node, ...dimensions: Dimension[]): Place {
  return { part, rect: part.rect, dimensions };
}

/** Lengths in em follow the font size, which is then the deviation. */
export function followsFont(design: Node, page: Node, expected: number, actual: number): boolean {
  const [from, to] = [design.part.font?.size, page.part.font?.size];
  if (!from || !to || Math.abs(from - to) < 0.05) return false;
  return isNear((expected * to) / from, actual);
}
