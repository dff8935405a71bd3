// Visible parts that have no counterpart.

import { sentence } from '../../browser/naming.ts';
import { move } from '../../browser/rect.ts';
import { memoise } from '../../browser/scene.ts';
import type { Place } from '../sketch.ts';
import { endsOf, forkOf, holderOf, type Node, type Structure } from '../structure.ts';
import { type Observation, placeAt } from './observation.ts';
import { colours, styleObservation } from './style.ts';

const STRESS = /^(b|strong|i|em|u|s|sub|sup|abbr)$/;

const matchedTextIn = memoise((parent: Node): Node | undefined =>
  parent.children.find(({ part, twin }) => twin && part.role === 'text'),
);

/** The outermost parts and groups in which nothing is matched. */
function unmatchedIn(node: Node): Node[] {
  return node.children.flatMap((child) => {
    if (child.weight === 0) return [];
    if (endsOf([child])) return unmatchedIn(child);
    let inner = child;
    for (;;) {
      const [only, second] = inner.children.filter(({ weight }) => weight > 0);
      if (inner.isVisible || !only || second) return [inner];
      inner = only;
    }
  });
}

/** About where the part would be on the other side, going by its nearest matched neighbour. */
function vacancyOf(node: Node, { nodes }: Structure): Place {
  const holder = holderOf(node);
  let landmark = holder;
  for (let id = node.id - 1; id > holder.id && landmark === holder; id--) {
    if (nodes[id]?.twin) landmark = nodes[id] as Node;
  }
  const [from, to] = [landmark.part.rect, (landmark.twin ?? landmark).part.rect];
  return { rect: move(node.part.rect, to.x - from.x, to.y - from.y), dimensions: [] };
}

/** The page's box around the nearest matched neighbours of a part of the design. */
function homeOf(node: Node): Node {
  let around = node.parent ?? node;
  while (around.parent && !endsOf([around])) around = around.parent;
  if (around.twin) return around.twin;
  const [first, last] = (endsOf([around]) ?? []).map(({ twin }) => twin);
  return (first && last && forkOf(first, last)[0].parent) ?? node;
}

/** Like parts share it, such as the icon of every card. */
function causesOf(node: Node): string[] {
  const { role, markup, font, name } = node.part;
  const kind = [role, node.weight, font?.size, markup ?? name, holderOf(node).part.markup];
  return [JSON.stringify(kind)];
}

function observe(node: Node, structure: Structure, kind: 'missing' | 'extra'): Observation {
  const [here, there] = [placeAt(node), vacancyOf(node, structure)];
  const isMissing = kind === 'missing';
  const culprit = isMissing ? homeOf(node) : node;
  const what = (): string => (endsOf([node]) ? `the frame of ${node.part.name}` : node.part.name);
  return {
    kind,
    property: 'element',
    causes: causesOf(node).map((cause) => kind + cause),
    culprit,
    design: isMissing ? here : there,
    page: isMissing ? there : here,
    tell: () =>
      isMissing
        ? {
            message: `${sentence(what())} is missing from ${culprit.part.name}.`,
            advice: 'Add it to the page, or take it out of the design.',
          }
        : {
            message: `${sentence(what())} is extra: the design does not have it.`,
            advice: 'Take it out of the page, or add it to the design.',
          },
  };
}

/** A surface around matched content, which the other side leaves unpainted. */
function observeBare(node: Node, structure: Structure, kind: 'missing' | 'extra'): Observation {
  const { background } = node.part;
  const inner = endsOf([node])?.[0].twin;
  let other = inner?.parent;
  while (other?.parent && other.weight < node.weight - 1) other = other.parent;
  for (let outer = other; outer && !outer.twin; outer = outer.parent) {
    if (outer.part.background && outer.weight < node.weight) other = outer;
  }
  if (!other || !background || node.part.hasShadow) return observe(node, structure, kind);
  const fills = [background, other.part.background ?? other.backdrop];
  const [design, page] = kind === 'missing' ? [node, other] : [other, node];
  const [from, to] = kind === 'missing' ? fills : fills.toReversed();
  return styleObservation(design, page, colours('background-color', 'background', from, to));
}

/** A stretch of a matched text. Which words are stressed belongs to the words. */
function isPhrase({ part, parent }: Node): boolean {
  const matched = parent && part.role === 'text' ? matchedTextIn(parent) : undefined;
  if (!matched || parent?.part.flow?.kind !== 'lines') return false;
  // A text layer is one box, whatever styles its words have.
  if (!matched.twin?.part.markup) return true;
  const [tag = ''] = part.markup ?? [];
  const isAlike =
    part.colour === matched.part.colour && part.font?.size === matched.part.font?.size;
  return part.element === parent.part.element || STRESS.test(tag) || (tag === 'span' && isAlike);
}

export function observePresence(structure: Structure, kind: 'missing' | 'extra'): Observation[] {
  const isPart = (node: Node): boolean => !node.part.isCutOff && !isPhrase(node);
  const bare = structure.nodes.filter((node) => node.isVisible && !node.twin && endsOf([node]));
  return [
    ...unmatchedIn(structure.root)
      .filter(isPart)
      .map((node) => observe(node, structure, kind)),
    ...bare.map((node) => observeBare(node, structure, kind)),
  ];
}
