// A report holds no path of the machine that made it. The reader's folder comes from the
// report's own address, or from the reader.

import { create, find, onClick } from './dom.ts';

interface Choice {
  editor: string;
  root: string;
}

const likeVsCode =
  (scheme: string) =>
  (path: string, line: string): string =>
    `${scheme}://file${path.startsWith('/') ? '' : '/'}${path}:${line}`;

/** Each takes a path that is already encoded. */
const EDITORS = new Map([
  ['VS Code', likeVsCode('vscode')],
  ['Cursor', likeVsCode('cursor')],
  ['Zed', likeVsCode('zed')],
  ['IntelliJ IDEA', (path, line) => `idea://open?file=${path}&line=${line}`],
  ['WebStorm', (path, line) => `webstorm://open?file=${path}&line=${line}`],
]);
const IN_REPOSITORY = /^(?:\/(?=[a-z]:))?(.*)\/\.lookgate\/out\/report\.html$/i;
const FULL_PATH = /^(\/|[a-z]:[\\/])/i;
const STORAGE_KEY = 'lookgate-editor-1';

/** A sandboxed page has no storage, so there a choice lasts as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function firstChoice(): Choice {
  const stored: Partial<Choice> | undefined = withStorage((storage) =>
    JSON.parse(storage.getItem(STORAGE_KEY) ?? '{}'),
  );
  const own = location.protocol === 'file:' && IN_REPOSITORY.exec(location.pathname)?.[1];
  const root = own ? decodeURIComponent(own) : stored?.root;
  return { editor: stored?.editor ?? 'VS Code', root: root ?? '' };
}

function addressOf({ editor, root }: Choice, { file = '', line = '1' }: DOMStringMap): string {
  const folder = root.replaceAll('\\', '/').replace(/\/$/, '');
  // A drive keeps its colon.
  const path = `${folder}/${file}`.split('/').map(encodeURIComponent).join('/');
  return EDITORS.get(editor)?.(path.replace(/^([a-z])%3A/i, '$1:'), line) ?? '#';
}

export function startEditorLinks(cards: HTMLElement[]): void {
  const dialog = find<HTMLDialogElement>('#editor');
  const select = find<HTMLSelectElement>('select', dialog);
  const input = find<HTMLInputElement>('input', dialog);
  select.append(...[...EDITORS.keys()].map((name) => new Option(name)));
  let choice = firstChoice();
  /** The link that was followed before there was a folder. */
  let waiting: HTMLElement | undefined;

  function ask(link?: HTMLElement): void {
    waiting = link;
    select.value = choice.editor;
    input.value = choice.root;
    dialog.showModal();
  }

  const links = cards
    .filter(({ dataset }) => dataset.file)
    .map((card) => {
      const link = create('a', {}, 'Open in editor');
      link.addEventListener('click', (event) => {
        if (choice.root) return;
        event.preventDefault();
        ask(link);
      });
      find('.source p', card).append(link);
      return { link, card };
    });

  function point(): void {
    for (const { link, card } of links)
      link.href = choice.root ? addressOf(choice, card.dataset) : '#';
  }

  function use(): void {
    const root = input.value.trim();
    input.setCustomValidity(FULL_PATH.test(root) ? '' : 'Give a full path, such as /code/shop.');
    if (!input.reportValidity()) return;
    choice = { editor: select.value, root };
    withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(choice)));
    point();
    dialog.close();
    waiting?.click();
  }

  point();
  onClick('#choose-editor', () => ask());
  onClick('#editor .primary', use);
  input.addEventListener('input', () => input.setCustomValidity(''));
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    // Else the key goes on to press the button that gets the focus back.
    event.preventDefault();
    use();
  });
}
