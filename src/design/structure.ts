// A sketch as one sees it: without the groups, and without surfaces that draw nothing new.

import { contains } from '../browser/rect.ts';
import { isSameColour, over } from './colour.ts';
import { borderedSides } from './redraw.ts';
import type { Part, Sketch } from './sketch.ts';

export interface Node {
  part: Part;
  id: number;
  parent?: Node;
  children: Node[];
  /** Among its parent's children. */
  position: number;
  depth: number;
  /** The opaque colour behind it. */
  backdrop: string;
  isVisible: boolean;
  /** How many visible parts it is or holds. */
  weight: number;
  /** Its counterpart on the other side. */
  twin?: Node;
}

export interface Structure {
  sketch: Sketch;
  root: Node;
  /** Parents before their children. */
  nodes: Node[];
}

export const hasBorder = (part: Part): boolean => borderedSides(part).length > 0;

function draws(part: Part, backdrop: string): boolean {
  if (part.role !== 'surface') return part.role !== 'group';
  if (part.hasPattern || part.hasShadow || hasBorder(part)) return true;
  return !isSameColour(over(part.background, backdrop), backdrop);
}

/** The root to compare: a box that holds something, with no wrapper of its own size around it. */
function rootOf(part: Part): Part {
  const [only, second] = part.children;
  if (part.role === 'surface') return part;
  if (part.role !== 'group') {
    return { role: 'group', rect: part.rect, name: part.name, children: [part] };
  }
  const isWrapper = only && !second && contains(only.rect, part.rect);
  return isWrapper && /surface|group/.test(only.role) ? rootOf(only) : part;
}

export function structureOf(sketch: Sketch): Structure {
  const nodes: Node[] = [];
  function visit(part: Part, backdrop: string, position: number, parent?: Node): Node {
    const isVisible = !parent || draws(part, backdrop);
    const depth = (parent?.depth ?? 0) + 1;
    const id = nodes.length;
    const weight = isVisible ? 1 : 0;
    const node: Node = {
      part,
      id,
      parent,
      children: [],
      position,
      depth,
      backdrop,
      isVisible,
      weight,
    };
    nodes.push(node);
    const inside = part.role === 'surface' ? over(part.background, backdrop) : backdrop;
    node.children = part.children.map((child, index) => visit(child, inside, index, node));
    for (const child of node.children) node.weight += child.weight;
    return node;
  }
  return { sketch, root: visit(rootOf(sketch.root), sketch.canvas ?? '#ffffff', 0), nodes };
}

/** The nearest visible parts inside. */
export function visibleIn(node: Node): Node[] {
  return node.children.flatMap((child) => (child.isVisible ? [child] : visibleIn(child)));
}

/** The nearest part around it that has a counterpart. */
export function holderOf(node: Node): Node {
  let holder = node.parent ?? node;
  while (!holder.twin && holder.parent) holder = holder.parent;
  return holder;
}

/** The node and its ancestors, up to and without the given one. */
export function pathOf(node: Node, ancestor: Node): Node[] {
  const path: Node[] = [];
  for (let step: Node | undefined = node; step && step !== ancestor; step = step.parent) {
    path.push(step);
  }
  return path;
}

/** The two siblings that are or hold two parts. */
export function forkOf(first: Node, second: Node): [Node, Node] {
  let [a, b] = [first, second];
  while (a.parent && b.parent && a.parent !== b.parent) {
    if (a.depth >= b.depth) a = a.parent;
    else b = b.parent;
  }
  return [a, b];
}

export function subtreeOf(node: Node): Node[] {
  return [node, ...node.children.flatMap(subtreeOf)];
}

function outermost(node: Node, isLast: boolean): Node | undefined {
  if (node.twin) return node;
  for (const child of isLast ? node.children.toReversed() : node.children) {
    const found = child.weight > 0 ? outermost(child, isLast) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** The first and the last matched part in some siblings. They identify a group on both sides. */
export function endsOf(siblings: Node[]): [Node, Node] | undefined {
  const firsts = siblings.flatMap((node) => outermost(node, false) ?? []);
  const lasts = siblings.flatMap((node) => outermost(node, true) ?? []);
  const [first, last] = [firsts[0], lasts.at(-1)];
  return first && last ? [first, last] : undefined;
}

/** Equal on both sides for the same stretch of matched parts. */
export function keyOf(ends: [Node, Node], side: 'design' | 'page'): string {
  return ends.map((node) => (side === 'page' ? node.id : node.twin?.id)).join('-');
}
