import type { Outline, OutlineFact, TextRun } from '../facts.ts';
import { offsetOf, renderedChildren } from './frames.ts';
import { linesOf } from './measure.ts';
import { currentTree, type Tree } from './tree.ts';

function contentOf(element: Element, index: number, tree: Tree): OutlineFact['content'] {
  const texts = new Set<Node>(tree.texts[index]);
  const isClosed = element.localName === 'details' && !element.hasAttribute('open');
  return [...renderedChildren(element)].flatMap((node): (number | TextRun)[] => {
    const child = tree.indexOf.get(node as Element);
    if (child !== undefined) return [child];
    if (!texts.has(node) || isClosed) return [];
    const lines = linesOf([node as Text], offsetOf(element.ownerDocument));
    return [{ text: (node as Text).data.replace(/\s+/g, ' '), lines }];
  });
}

function hasGlyph(element: Element): boolean {
  return ['::before', '::after'].some((name) =>
    /^(".*[^\s"].*"|url\()/.test(getComputedStyle(element, name).content),
  );
}

/** The styles as written (`auto`, `50%`), and the order of each element's text and children. */
export function outline(properties: string[], selector?: string | null): Outline {
  const tree = currentTree();
  const result: Outline = { roots: [], styles: [], elements: {} };
  const styleIndexes = new Map<string, number>();

  tree.nodes.forEach((element, index) => {
    if (!element.checkVisibility() && getComputedStyle(element).display !== 'contents') return;
    if (selector && element.matches(selector)) result.roots.push(index);

    const written = element.computedStyleMap();
    const values = properties.map((name) => String(written.get(name)));
    const key = values.join(';');
    const style = styleIndexes.get(key) ?? result.styles.push(values) - 1;
    styleIndexes.set(key, style);

    const fact: OutlineFact = { style, content: contentOf(element, index, tree) };
    if (fact.content.length === 0 && hasGlyph(element)) fact.hasGlyph = true;
    if (element.matches(':placeholder-shown')) {
      fact.placeholderColour = getComputedStyle(element, '::placeholder').color;
    }
    result.elements[index] = fact;
  });
  return result;
}
