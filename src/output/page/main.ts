// The script of report.html. The page can be read without it, and all its data is in the page.

import { find, findAll } from './dom.ts';
import { startEditorLinks } from './editor.ts';
import { startFilters } from './filters.ts';
import { drawGraph } from './graph.ts';
import { startPictures } from './pictures.ts';
import { startSelection } from './selection.ts';

const SHORTCUTS: Record<string, string> = { p: '#copy-prompt', c: '#copy-command' };

function onKey(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isTyping = target instanceof Element && target.closest('select, [type=search], dialog');
  if (isTyping || ctrlKey || metaKey || altKey) return;
  if (key === '/') {
    event.preventDefault();
    find('[type=search]').focus();
  }
  const button = SHORTCUTS[key];
  if (button && !find('#selection').hidden) document.querySelector<HTMLElement>(button)?.click();
}

function start(): void {
  for (const dialog of findAll<HTMLDialogElement>('dialog')) {
    find('.close', dialog).addEventListener('click', () => dialog.close());
  }
  const cards = findAll('.finding');
  if (cards.length > 0) {
    startFilters(cards);
    startSelection(cards);
    startEditorLinks(cards);
    document.addEventListener('keydown', onKey);
  }
  startPictures();
  for (const graph of findAll('.graph')) new ResizeObserver(() => drawGraph(graph)).observe(graph);
}

// Before the first paint, so that the controls push nothing down.
document.documentElement.classList.add('live');
document.addEventListener('DOMContentLoaded', start);
