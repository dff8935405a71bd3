import { copyFile, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

// Cases describe their edits with these, so that no file of a corpus site is kept here.

/** Replaces the first match. With a regular expression, `$1` and `$&` work in the replacement. */
export const replace = (file, find, text) => ({ kind: 'replace', file, find, text });
export const replaceAll = (file, find, text) => ({ kind: 'replaceAll', file, find, text });
export const insertBefore = (file, find, text) => replace(file, find, `${text}\n${find}`);
export const insertAfter = (file, find, text) => replace(file, find, `${find}\n${text}`);
export const append = (file, text) => ({ kind: 'append', file, text });
export const create = (file, text) => ({ kind: 'create', file, text });
export const copy = (file, to) => ({ kind: 'copy', file, to });
export const move = (file, to) => ({ kind: 'move', file, to });
export const remove = (file) => ({ kind: 'remove', file });
export const addScript = (file, code) => insertBefore(file, '</body>', `<script>${code}</script>`);

function rewrite(source, { kind, file, find, text }) {
  if (kind === 'append') return `${source}\n${text}\n`;
  // A function keeps a price such as "$1" literal.
  const replacement = find instanceof RegExp ? text : () => text;
  const result = source[kind](find, replacement);
  if (result === source) throw new Error(`${file} does not hold the anchor ${find}`);
  return result;
}

async function applyEdit(root, edit) {
  const path = join(root, edit.file);
  switch (edit.kind) {
    case 'create':
      return writeFile(path, edit.text, { flag: 'wx' });
    case 'copy':
      return copyFile(path, join(root, edit.to));
    case 'move':
      return rename(path, join(root, edit.to));
    case 'remove':
      return rm(path);
    default:
      return writeFile(path, rewrite(await readFile(path, 'utf8'), edit));
  }
}

/** Throws when a file or an anchor is missing: a case that changes nothing would skew the score. */
export async function applyEdits(root, { name, edits }) {
  try {
    for (const edit of edits) await applyEdit(root, edit);
  } catch (cause) {
    throw new Error(`The case "${name}" does not apply: ${cause.message}`, { cause });
  }
}
