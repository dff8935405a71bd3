// What Lookgate may click unasked.

import { ownTextOf } from './tree.ts';

const GRAVE_WORDS = [
  'log[ _-]?(out|off)',
  'sign[ _-]?(out|off)',
  'delet',
  'remove',
  'destroy',
  'discard',
  'erase',
  'trash',
  'revoke',
  'deactivate',
  'unsubscribe',
  'disconnect',
  'abmelden',
  'löschen',
  'entfernen',
  'supprimer',
  'déconne',
  'elimina',
  'borrar',
  'cerrar sesión',
  'excluir',
  'удалить',
  'выйти',
  '删除',
  '退出',
  '削除',
  'ログアウト',
];
const GRAVE = new RegExp(GRAVE_WORDS.join('|'), 'i');
const TELLING = /^(id|class|title|alt|name|href|aria-label|data-.*)$/;
/** A handler's code may remove a class, and that deletes nothing. */
const HARMLESS_CODE = /\.remove(Class|Attribute|EventListener)\b|classList\.remove/g;
const LEADS_AWAY = 'a[href]:not([href^="#"], [href^="javascript:"]), a[href^="#/"], a[href^="#!/"]';

function submits(element: Element): boolean {
  const button = element.closest<HTMLButtonElement>('button, input');
  return !!button?.form && /^(submit|reset|image)$/.test(button.type);
}

function signsOf(element: Element): string {
  const attributes = [...element.attributes].filter(({ name }) => TELLING.test(name));
  const code = element.getAttribute('onclick')?.replace(HARMLESS_CODE, '');
  return [...attributes.map(({ value }) => value), code, ownTextOf(element)].join(' ');
}

export function isSafeToClick(element: Element, label: string): boolean {
  if (submits(element) || element.closest(`${LEADS_AWAY}, :disabled`)) return false;
  // A closed menu within its own trigger may well offer to log out.
  const shown = [...element.querySelectorAll('*')].filter((part) => part.checkVisibility());
  return !GRAVE.test([label, ...[element, ...shown].map(signsOf)].join(' '));
}
