// Pairs the elements of two renders, so that a moved or reworded element is still the same one.

import { diffArrays } from 'diff';
import type { ElementFact } from '../browser/facts.ts';
import { type Box, memoise, type Scene } from '../browser/scene.ts';

const UNMATCHED = -1;
/** Past this many edits in one list of children, they are paired in order. */
const MAX_EDITS = 400;

interface Side {
  elements: ElementFact[];
  children: number[][];
  /** Equal for equal subtrees, on both sides. */
  hash: number[];
  size: number[];
  shape: string[];
  partner: Int32Array;
}

interface Matching {
  /** By element index; -1 where there is none. */
  toBase: Int32Array;
  toHead: Int32Array;
}

function prepare(elements: ElementFact[], hashes: Map<string, number>): Side {
  const children = elements.map((): number[] => []);
  elements.forEach(({ parent }, index) => {
    children[parent]?.push(index);
  });
  const shape = elements.map(({ tag, id, classes }) => `${tag}#${id}.${classes.join('.')}`);
  const hash: number[] = [];
  const size: number[] = [];
  for (let index = elements.length - 1; index >= 0; index--) {
    const { text, attributes } = elements[index] as ElementFact;
    const inside = children[index] ?? [];
    const content = [text, attributes.src, attributes.href, attributes.name];
    const key = [shape[index], ...content, ...inside.map((child) => hash[child])].join('|');
    if (!hashes.has(key)) hashes.set(key, hashes.size);
    hash[index] = hashes.get(key) as number;
    size[index] = inside.reduce((sum, child) => sum + (size[child] as number), 1);
  }
  const partner = new Int32Array(elements.length).fill(UNMATCHED);
  return { elements, children, hash, size, shape, partner };
}

type KeyOf = (side: Side, index: number) => unknown;

function matchTrees(baseElements: ElementFact[], headElements: ElementFact[]): Matching {
  const hashes = new Map<string, number>();
  const base = prepare(baseElements, hashes);
  const head = prepare(headElements, hashes);
  const isFree = (side: Side, index: number): boolean => side.partner[index] === UNMATCHED;

  /** Equal subtrees pair element by element, since indexes are in document order. */
  function pair(inBase: number, inHead: number): void {
    const count = base.hash[inBase] === head.hash[inHead] ? (head.size[inHead] as number) : 1;
    for (let step = 0; step < count; step++) {
      if (!isFree(base, inBase + step) || !isFree(head, inHead + step)) continue;
      base.partner[inBase + step] = inHead + step;
      head.partner[inHead + step] = inBase + step;
    }
  }

  function pairUnique(keyOf: KeyOf): void {
    const uniques = (side: Side): Map<unknown, number> => {
      const found = new Map<unknown, number>();
      side.elements.forEach((_, index) => {
        const key = isFree(side, index) ? keyOf(side, index) : undefined;
        if (key !== undefined) found.set(key, found.has(key) ? UNMATCHED : index);
      });
      return found;
    };
    const inBase = uniques(base);
    for (const [key, index] of uniques(head)) {
      const other = inBase.get(key) ?? UNMATCHED;
      if (index !== UNMATCHED && other !== UNMATCHED) pair(other, index);
    }
  }

  /** A container pairs with the like container around what most of its content paired with. */
  function pairContainers(): void {
    const anchor = Int32Array.from(head.partner);
    for (let index = headElements.length - 1; index >= 0; index--) {
      if (!isFree(head, index)) continue;
      const votes = new Map<number, number>();
      for (const child of head.children[index] ?? []) {
        if (anchor[child] === UNMATCHED) continue;
        anchor[index] = anchor[child] as number;
        const parent = baseElements[anchor[child] as number]?.parent ?? UNMATCHED;
        const around = [parent, baseElements[parent]?.parent ?? UNMATCHED];
        const like = around.find((at) => isFree(base, at) && base.shape[at] === head.shape[index]);
        if (like !== undefined) votes.set(like, (votes.get(like) ?? 0) + 1);
      }
      const [winner] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
      if (winner === undefined) continue;
      pair(winner, index);
      anchor[index] = winner;
    }
  }

  /** Paired children take part too, so that the others pair only in their own gap between them. */
  function align(inBase: number[], inHead: number[], keyOf: KeyOf): void {
    const free = (side: Side, list: number[]): boolean => list.some((at) => isFree(side, at));
    if (!free(base, inBase) || !free(head, inHead)) return;
    const baseKeys = inBase.map((at) => (isFree(base, at) ? keyOf(base, at) : `=${at}`));
    const headKeys = inHead.map((at) =>
      isFree(head, at) ? keyOf(head, at) : `=${head.partner[at]}`,
    );
    const inOrder = [
      { count: Math.min(inBase.length, inHead.length), added: false, removed: false },
    ];
    let [left, right] = [0, 0];
    for (const part of diffArrays(baseKeys, headKeys, { maxEditLength: MAX_EDITS }) ?? inOrder) {
      for (let step = 0; step < part.count && !part.added && !part.removed; step++) {
        if (baseKeys[left + step] !== headKeys[right + step]) continue;
        pair(inBase[left + step] as number, inHead[right + step] as number);
      }
      if (!part.added) left += part.count;
      if (!part.removed) right += part.count;
    }
  }

  const byHash: KeyOf = (side, index) => side.hash[index];
  const byShape: KeyOf = (side, index) => side.shape[index];
  const byText: KeyOf = (side, index) => side.elements[index]?.text || `${side === base}`;
  const byTag: KeyOf = (side, index) => side.elements[index]?.tag;

  function pairChildren(keys: KeyOf[]): void {
    headElements.forEach((_, index) => {
      const others = base.children[head.partner[index] as number];
      if (!others) return;
      for (const keyOf of keys) align(others, head.children[index] ?? [], keyOf);
    });
  }

  pair(0, 0);
  pairUnique(byHash);
  pairUnique((side, index) => side.elements[index]?.id || undefined);
  pairContainers();
  pairChildren([byHash, byShape]);
  pairUnique((side, index) =>
    side.elements[index]?.classes.length ? side.shape[index] : undefined,
  );
  pairChildren([byHash, byShape, byText, byTag]);
  return { toBase: head.partner, toHead: base.partner };
}

const matchings = memoise((base: ElementFact[]) =>
  memoise((head: ElementFact[]) => matchTrees(base, head)),
);

export function matchingOf(base: Scene, head: Scene): Matching {
  return matchings(base.elements)(head.elements);
}

/** The same element in the base, if it is rendered there. */
export function counterpart(box: Box, base: Scene, head: Scene): Box | undefined {
  return base.boxOf.get(matchingOf(base, head).toBase[box.index] ?? UNMATCHED);
}
