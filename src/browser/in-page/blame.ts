import type { ElementEdit } from '../facts.ts';
import { currentTree } from './tree.ts';

const PSEUDO_ELEMENT = /::[\w-]+(\([^)]*\))?|:(before|after)\b/g;
const UNKNOWN = 2;

export function nearness(selectors: string[], index: number): number[] {
  const element = currentTree().nodes[index];
  const root = (element?.getRootNode() ?? document) as ParentNode;
  return selectors.map((written) => {
    const selector = written.replace(PSEUDO_ELEMENT, '');
    try {
      if (element?.matches(selector)) return 4;
      if (element?.closest(selector) || element?.querySelector(selector)) return 3;
      return root.querySelector(selector) ? UNKNOWN : 0;
    } catch {
      // Such as a nested selector, or none for a query.
      return UNKNOWN;
    }
  });
}

function editOne(element: HTMLElement, texts: Text[], { kind, remove, add }: ElementEdit): void {
  if (kind === 'class') {
    if (remove) element.classList.remove(remove);
    if (add) element.classList.add(add);
  } else if (kind === 'style') {
    if (remove) element.style.removeProperty(remove.replace(/:.*/s, ''));
    if (add) element.style.cssText += `;${add}`;
  } else {
    for (const text of texts) text.data = text === texts[0] ? (add ?? '') : '';
  }
}

export function edit(edits: (ElementEdit & { elements: number[] })[]): void {
  const { nodes, texts } = currentTree();
  for (const change of edits) {
    for (const index of change.elements)
      editOne(nodes[index] as HTMLElement, texts[index] ?? [], change);
  }
}
