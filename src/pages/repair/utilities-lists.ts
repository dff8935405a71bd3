// Finds where an element's classes are written, in markup or in a script, and changes them there.

import { type Box, memoise } from '../../browser/scene.ts';
import { lineAt, oneLine } from '../../probe/blame/difference.ts';
import { BUILD_FOLDER, isChanged, soleBest } from '../../probe/blame/sources.ts';
import { tagOf } from './markup.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import { editOf } from './splices.ts';
import type { Vocabulary } from './tokens.ts';
import { cssOf } from './wording.ts';

const WRITES_MARKUP =
  /\.(html?|mdx?|njk|liquid|hbs|ejs|erb|twig|php|jinja2?|[cm]?[jt]sx?|vue|svelte|astro)$/;
/** Between quotes, or between a quote and what a template fills in. */
const QUOTED_PART = /(?<=["'`}])[^"'`<{}]+?(?=["'`]|\$?\{)/g;

export interface ClassList {
  file: { path: string; text: string };
  start: number;
  written: string;
  classes: string[];
  /** The page is this very file, so an edit shows in it with no build. */
  isServed: boolean;
}

/** Puts classes in place of others, or after the rest. */
export interface ClassSwap {
  remove: string[];
  add: string[];
  /** What that does to the element. */
  effect: Pick<Remedy, 'set' | 'replaces' | 'widths'>;
  cost: number;
}

function listsIn(
  file: ClassList['file'],
  from: number,
  to: number,
  isServed: boolean,
): ClassList[] {
  return [...file.text.slice(from, to).matchAll(QUOTED_PART)].flatMap(({ 0: written, index }) => {
    const classes = written.match(/\S+/g);
    return classes ? [{ file, start: from + index, written, classes, isServed }] : [];
  });
}

const sourceLists = memoise(({ sources, files }: Case): ClassList[] =>
  sources.changed
    .filter(({ path }) => WRITES_MARKUP.test(path) && !BUILD_FOLDER.test(path))
    .filter(({ path }) => !files.some((file) => file.path === path))
    .flatMap(({ path, head: text }) => listsIn({ path, text }, 0, text.length, false)),
);

/** On a line that the change wrote. */
export function isFresh({ file, start, written }: ClassList, { sources }: Case): boolean {
  const endLine = lineAt(file.text, start + written.length);
  return isChanged(sources, { ...oneLine(file.path, lineAt(file.text, start)), endLine });
}

/** The list that gives a box its classes, and among them `name`. None where two could. */
export function listOf(box: Box, found: Case, name?: string): ClassList | undefined {
  const worn = box.element.classes;
  const tag = tagOf(box, found);
  const lists = tag ? listsIn(tag.file, tag.start, tag.end, true) : sourceLists(found);
  const fitting = lists.filter(
    ({ classes }) =>
      classes.every((one) => worn.includes(one)) && (!name || classes.includes(name)),
  );
  return soleBest(fitting, (list) => {
    const fresh = isFresh(list, found);
    // A word or two that happen to be among its classes may be any element's.
    const isTelling = list.classes.length * 2 > worn.length || (fresh && name !== undefined);
    return isTelling ? list.classes.length + Number(fresh) / 2 : 0;
  });
}

/** Keeps the list's order and its line breaks. */
export function swapped(
  written: string,
  { remove, add }: Pick<ClassSwap, 'remove' | 'add'>,
): string {
  const kept = (written.match(/\S+/g) ?? []).filter((name) => !remove.includes(name));
  let pending = add.filter((name) => !kept.includes(name)).join(' ');
  const rest = written.replace(/(\s*)(\S+)/g, (whole, gap: string, name: string) => {
    if (!remove.includes(name)) return whole;
    const replacement = pending && gap + pending;
    pending = '';
    return replacement;
  });
  return pending ? rest.replace(/\s*$/, (end) => ` ${pending}${end}`) : rest;
}

const selectorOf = (written: string): string =>
  (written.match(/\S+/g) ?? []).map((name) => `[class~=${JSON.stringify(name)}]`).join('');

/** Nothing where the project has no such class, and no build would add it. */
export function attemptOf(
  box: Box,
  list: ClassList,
  swap: ClassSwap,
  { classes, isTailwindBuilt }: Vocabulary,
): Attempt[] {
  const { file, start, written, isServed } = list;
  const isEmitted = swap.add.every((name) => classes.has(name));
  const text = swapped(written, swap);
  if (text === written || !(isEmitted || isTailwindBuilt)) return [];
  const selector = `${selectorOf(written)}, ${selectorOf(text)}`;
  const css = isServed && isEmitted ? undefined : cssOf({ ...swap.effect, box, selector, cost: 0 });
  const remove = swap.remove.filter((name) => !swap.add.includes(name)).join(' ');
  const add = swap.add.filter((name) => !swap.remove.includes(name)).join(' ');
  const deed = remove ? `Use the class ${add} in place of ${remove} on` : `Add the class ${add} to`;
  const edit = editOf(file, [{ start, end: start + written.length, text }]);
  return [{ summary: `${deed} the <${box.element.tag}>`, edits: [edit], css, cost: swap.cost }];
}
