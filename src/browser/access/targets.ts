import type { Locator, Page } from 'playwright-core';

export type Purpose = 'fill' | 'select' | 'click' | 'wait';

const FIELDS = {
  fill: 'input:not([type=checkbox], [type=radio], [type=submit]), textarea, [contenteditable]',
  select: 'select',
};

/** `Search` and `Menu` are selectors too, and are never meant so. */
const PROSE = /^\p{Lu}[\p{L} ]*$/u;

function byWords(page: Page, name: string, purpose: Purpose, exact: boolean): Locator[] {
  const labelled = [page.getByLabel(name, { exact }), page.getByPlaceholder(name, { exact })];
  if (purpose === 'fill' || purpose === 'select') {
    const named = page.locator(`[name=${JSON.stringify(name)} i]`);
    return [...labelled, named].map((found) => found.and(page.locator(FIELDS[purpose])));
  }
  // The button before the heading of the same words.
  return [
    page.getByRole('button', { name, exact }),
    page.getByRole('link', { name, exact }),
    ...labelled,
    page.getByText(name, { exact }),
  ];
}

/** The visible element that a selector, or else a label, placeholder or text, names right now. */
export async function findTarget(
  page: Page,
  target: string,
  purpose: Purpose,
): Promise<Locator | undefined> {
  const candidates = [
    ...(PROSE.test(target) ? [] : [page.locator(`css=${target}`)]),
    ...byWords(page, target, purpose, true),
    ...byWords(page, target, purpose, false),
  ];
  for (const candidate of candidates) {
    const visible = candidate.filter({ visible: true });
    // Words are seldom a valid selector.
    if ((await visible.count().catch(() => 0)) > 0) return visible.first();
  }
  return undefined;
}
