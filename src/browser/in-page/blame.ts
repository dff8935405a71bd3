import type { ElementEdit, ScriptedRules } from '../facts.ts';
import { currentTree, indexOf } from './tree.ts';

const PSEUDO_ELEMENT = /::[\w-]+(\([^)]*\))?|:(before|after)\b/g;
/** How near to an element a selector matches. */
const NEARNESS = { itself: 4, relative: 3, elsewhere: 2, unknown: 2, nowhere: 0 };

export function nearness(selectors: string[], index: number): number[] {
  const element = currentTree().nodes[index];
  const root = (element?.getRootNode() ?? document) as ParentNode;
  return selectors.map((written) => {
    const selector = written.replace(PSEUDO_ELEMENT, '');
    try {
      if (element?.matches(selector)) return NEARNESS.itself;
      if (element?.closest(selector) || element?.querySelector(selector)) return NEARNESS.relative;
      return root.querySelector(selector) ? NEARNESS.elsewhere : NEARNESS.nowhere;
    } catch {
      // Such as a nested selector, or none for a query.
      return NEARNESS.unknown;
    }
  });
}

export function matching(selectors: string[]): number[][] {
  return selectors.map((written) => {
    try {
      const matches = document.querySelectorAll(written.replace(PSEUDO_ELEMENT, ''));
      return [...matches].flatMap((match) => indexOf(match) ?? []);
    } catch {
      return [];
    }
  });
}

let tried: CSSStyleSheet | undefined;

export function tryCss(css: string): void {
  if (!tried) {
    tried = new CSSStyleSheet();
    document.adoptedStyleSheets.push(tried);
  }
  tried.replaceSync(css);
  for (const animation of document.getAnimations()) {
    if (animation instanceof CSSTransition) animation.finish();
  }
}

function stylesIn(rules: CSSRuleList, place: string): [string, CSSStyleDeclaration][] {
  return [...rules].flatMap((rule): [string, CSSStyleDeclaration][] => {
    if (rule instanceof CSSStyleRule) return [[place + rule.selectorText, rule.style]];
    if (!(rule instanceof CSSGroupingRule)) return [];
    return stylesIn(rule.cssRules, place + rule.cssText.slice(0, rule.cssText.indexOf('{')));
  });
}

/** In production, CSS-in-JS inserts its rules into a <style> that has no text. */
function scriptedStyles(): [string, CSSStyleDeclaration][] {
  return [...document.querySelectorAll('style')].flatMap(({ sheet, textContent }) =>
    sheet && !textContent ? stylesIn(sheet.cssRules, '') : [],
  );
}

export function scriptedRules(): ScriptedRules {
  const rules: ScriptedRules = {};
  for (const [name, { cssText }] of scriptedStyles()) rules[name] = (rules[name] ?? '') + cssText;
  return rules;
}

function editOne(element: HTMLElement, texts: Text[], change: ElementEdit): void {
  const { kind, rule, remove, add } = change;
  if (kind === 'class') {
    if (remove) element.classList.remove(remove);
    if (add) element.classList.add(add);
  } else if (kind === 'style') {
    const styles = rule
      ? scriptedStyles().flatMap(([name, style]) => (name === rule ? [style] : []))
      : [element.style];
    for (const style of styles) {
      if (remove) style.removeProperty(remove.replace(/:.*/s, ''));
      if (add) style.cssText += `;${add}`;
    }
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
