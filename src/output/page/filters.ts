import { find, findAll, onClick } from './dom.ts';

export function startFilters(cards: HTMLElement[]): void {
  const selects = findAll<HTMLSelectElement>('.filters select');
  const search = find<HTMLInputElement>('.filters input');
  const texts = new Map(cards.map((card) => [card, (card.textContent ?? '').toLowerCase()]));

  function apply(): void {
    const chosen = selects.filter(({ value }) => value !== '');
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isFiltered = chosen.length + words.length > 0;
    let shown = 0;
    for (const [card, text] of texts) {
      const fits =
        chosen.every(({ name, value }) => card.dataset[name] === value) &&
        words.every((word) => text.includes(word));
      card.toggleAttribute('hidden', !fits);
      if (fits) shown += 1;
    }
    for (const section of findAll('.findings')) {
      section.hidden = !section.querySelector('.finding:not([hidden])');
      // What was asked for must not stay folded away.
      const fold = section.querySelector<HTMLDetailsElement>(':scope > details');
      if (fold && isFiltered) fold.open = true;
    }
    find('#shown').textContent = `Showing ${shown} of ${cards.length}`;
    find('#clear-filters').hidden = !isFiltered;
  }

  find('.filters').addEventListener('input', apply);
  onClick('#clear-filters', () => {
    for (const control of [...selects, search]) control.value = '';
    apply();
    // The button has just gone.
    selects[0]?.focus();
  });
}
