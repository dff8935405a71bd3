import { type Box, closest, isInside } from '../../browser/scene.ts';

/** The boxes from `box` up to, and without, `limit`. */
export function pathTo(box: Box, limit: Box | undefined): Box[] {
  const path: Box[] = [];
  for (let step: Box | undefined = box; step && step !== limit; step = step.parent) path.push(step);
  return path;
}

export function commonAncestor(a: Box, b: Box): Box | undefined {
  return closest(a, (candidate) => isInside(b, candidate));
}

/** The outermost box that holds `box` and not `other`. Absent if `box` itself holds `other`. */
export function branchOf(box: Box, other: Box): Box | undefined {
  return pathTo(box, commonAncestor(box, other)).at(-1);
}
