import { find, onClick } from './dom.ts';
import { promptFor } from './prompt.ts';

function tell(text: string): void {
  find('#selection p').textContent = text;
}

async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(done);
  } catch {
    // A page on plain HTTP has no clipboard, and a browser may refuse it to any page.
    const area = find<HTMLTextAreaElement>('#by-hand textarea');
    area.value = text;
    find<HTMLDialogElement>('#by-hand').showModal();
    area.select();
  }
}

/** The command refuses any finding that is not new. */
function copyCommand(cards: HTMLElement[]): void {
  const ids = cards
    .filter(({ dataset }) => dataset.status === 'new')
    .map(({ dataset }) => dataset.id);
  if (ids.length === 0) {
    tell('The command takes new findings only. Copy the prompt for these.');
    return;
  }
  const which = ids.length < cards.length ? `, for the ${ids.length} new of ${cards.length}` : '';
  copy(`/lookgate fix ${ids.join(' ')}`, `Copied the command${which}`);
}

export function startSelection(cards: HTMLElement[]): void {
  const boxes = new Map(cards.map((card) => [card, find<HTMLInputElement>('.pick input', card)]));
  const chosen = (): HTMLElement[] => cards.filter((card) => boxes.get(card)?.checked);

  function show(): void {
    for (const [card, box] of boxes) card.classList.toggle('chosen', box.checked);
    const { length } = chosen();
    find('#selection').hidden = length === 0;
    tell(`${length} selected`);
  }

  function choose(isWanted: (card: HTMLElement) => boolean): void {
    for (const [card, box] of boxes) box.checked = isWanted(card);
    show();
  }

  for (const box of boxes.values()) box.addEventListener('change', show);
  onClick('#select-shown', () => choose((card) => !card.closest('[hidden], details:not([open])')));
  onClick('#select-none', () => {
    choose(() => false);
    find('#select-shown').focus({ preventScroll: true });
  });
  onClick('#copy-prompt', () => copy(promptFor(chosen()), 'Copied the prompt'));
  onClick('#copy-command', () => copyCommand(chosen()));
  // A browser may restore the boxes when it goes back to the page.
  window.addEventListener('pageshow', show);
}
