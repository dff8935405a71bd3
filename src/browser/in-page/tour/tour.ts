// Lists a page's elements for a reader. Node knows each by a key.

import type { ElementApi } from '../../action-facts.ts';
import type { TourApi } from '../../tour-facts.ts';
import { shows } from '../inspect.ts';
import { mark } from './marks.ts';
import { chooseOverview, isNew, rememberShown } from './overview.ts';
import { roleOf } from './roles.ts';
import { createNamer, findAll } from './selectors.ts';
import { viewOf } from './view.ts';

const elements: Element[] = [];
const keys = new Map<Element, number>();

function keyOf(element: Element): number {
  if (!keys.has(element)) keys.set(element, elements.push(element) - 1);
  return keys.get(element) as number;
}

const elementOf = (key: number): Element => elements[key] as Element;

export const tour: TourApi & Pick<ElementApi<Element>, 'tourKeys'> = {
  rememberShown,
  tourKeys: (matches) => matches.map(keyOf),
  overview(limit) {
    const { chosen, others, hiddenControls } = chooseOverview(limit);
    const byRole = [...Map.groupBy(others, (element) => roleOf(element) ?? element.localName)];
    return {
      keys: chosen.map(keyOf),
      others: Object.fromEntries(byRole.map(([role, { length }]) => [role, length])),
      hiddenControls,
      frames: findAll('iframe').filter(shows).length,
    };
  },
  foremostKeys(all, limit) {
    const groups = Object.groupBy(all, (key) => (shows(elementOf(key)) ? 'shown' : 'hidden'));
    return [...(groups.shown ?? []), ...(groups.hidden ?? [])].slice(0, limit);
  },
  describeStops(chosen, styles) {
    const candidatesFor = createNamer();
    return chosen.map((key) => {
      const element = elementOf(key);
      return {
        key,
        view: viewOf(element, styles, isNew(element)),
        candidates: candidatesFor(element),
      };
    });
  },
  pageFacts() {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return { title: document.title, url: location.href, width: scrollWidth, height: scrollHeight };
  },
  markStops: (marks, seeks) =>
    mark(
      marks.map(({ key, number }) => ({ element: elementOf(key), number })),
      seeks,
    ),
};
