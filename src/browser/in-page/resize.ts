// Some pages change state on any resize event, such as collapsing a sidebar for good. A visitor
// who opens the page at that width never sees this, so the sweep takes such changes back.

import { realWidth } from './watch.ts';

interface ClassChange {
  element: Element;
  name: string;
  wasSet: boolean;
}

let resizeOnly: ClassChange[] = [];
let nudgedAt = 0;

export function nudge(): boolean {
  const observer = new MutationObserver(() => {});
  observer.observe(document, {
    subtree: true,
    attributeFilter: ['class'],
    attributeOldValue: true,
  });
  dispatchEvent(new Event('resize'));

  const before = new Map<Element, Set<string>>();
  for (const record of observer.takeRecords()) {
    const element = record.target as Element;
    if (!before.has(element)) before.set(element, new Set(record.oldValue?.match(/\S+/g)));
  }
  observer.disconnect();

  resizeOnly = [...before].flatMap(([element, old]) =>
    [...new Set([...old, ...element.classList])]
      .filter((name) => old.has(name) !== element.classList.contains(name))
      .map((name) => ({ element, name, wasSet: old.has(name) })),
  );
  nudgedAt = realWidth();
  return resizeOnly.length > 0;
}

/** Does nothing until the width has changed, so that the nudged state can be measured too. */
export function undoResizeOnlyClasses(): void {
  if (resizeOnly.length === 0 || nudgedAt === realWidth()) return;
  nudgedAt = 0;
  for (const { element, name, wasSet } of resizeOnly) element.classList.toggle(name, wasSet);
}
