// Writes a remedy into the source of a built app, where the page's own files are not the author's.

import { posix } from 'node:path';
import { withoutHashes } from '../../probe/blame/css.ts';
import { lineAt, type Splice } from '../../probe/blame/difference.ts';
import { BUILD_FOLDER } from '../../probe/blame/sources.ts';
import { declarationsOn, rewrite, ruleAround, underQuery, type Written } from './built-syntax.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import { splitDeclaration } from './sheets.ts';
import { editOf } from './splices.ts';
import { cssOf, summaryOf } from './wording.ts';
import { resetOf } from './write-rule.ts';

const HAS_RULES = /\.(s?css|less|pcss|vue|svelte|astro)$/;

/** A declaration in a source that styles the remedy's element. */
interface Place {
  file: { path: string; text: string };
  at: Written;
  /** Its value once it is built, if it is the changed one. */
  built?: { property: string; value: string };
  cost: number;
}

function sourcesOf({ sources, files }: Case): Place['file'][] {
  return sources.changed
    .filter(({ path }) => !BUILD_FOLDER.test(path) && !files.some((file) => file.path === path))
    .map(({ path, head }) => ({ path, text: head }));
}

/** The changed declarations of the element's rules, of its own style, or of a script's rule for it. */
function changedPlaces({ box, selector }: Remedy, found: Case): Place[] {
  const { changes, culprit } = found;
  const inRules = changes.filter((one) => one.selector === selector && one.boxes.includes(box));
  const edit = culprit && 'edit' in culprit.undo ? culprit.undo.edit : undefined;
  const isOwn =
    edit?.kind === 'style' &&
    edit.remove &&
    (box.element.attributes.style?.includes(edit.remove) ||
      box.element.classes.some((name) => edit.rule?.includes(`.${name}`)));
  const declared = [
    ...inRules,
    ...(isOwn ? [{ now: edit.remove, location: culprit?.location }] : []),
  ];
  return declared.flatMap(({ now = '', location }) => {
    const file = sourcesOf(found).find(({ path }) => path === location?.path);
    const [property, value] = splitDeclaration(now);
    const written = file && location ? declarationsOn(file, location.line) : [];
    const at =
      written.find((one) => one.property === property) ??
      written.find((one) => /^[$@]/.test(one.property));
    return file && at ? [{ file, at, built: { property, value }, cost: 0 }] : [];
  });
}

/** The last declaration of a rule in a changed source that is named after the element's class. */
function namedPlaces({ box }: Remedy, found: Case): Place[] {
  const names = box.element.classes.map(withoutHashes).filter((name) => /^[\w-]+$/.test(name));
  const files = sourcesOf(found).filter(({ path }) => HAS_RULES.test(path));
  return files.flatMap((file) =>
    names.flatMap((name) => {
      const rule = new RegExp(String.raw`^[ \t]*\.${name}\s*\{[^{}]*;`, 'm').exec(file.text);
      const line = rule && lineAt(file.text, rule.index + rule[0].length);
      const at = line ? declarationsOn(file, line).at(-1) : undefined;
      return at ? [{ file, at, cost: 0.5 }] : [];
    }),
  );
}

function spliceAt({ file: { text }, at, built }: Place, remedy: Remedy): Splice | undefined {
  const { set, replaces, widths } = remedy;
  const isVariable = /^[$@]/.test(at.property);
  if (isVariable) {
    // Every rule that uses the variable has the defect, but only another value can be said here.
    const value = built && !widths && Object.keys(set).length === 1 && set[built.property];
    return value ? rewrite(text, at, { [at.property]: value }, false) : undefined;
  }
  if (widths) {
    const undone = Object.fromEntries(resetOf(remedy));
    return underQuery(text, at, { ...undone, ...set }, widths);
  }
  if (replaces && replaces.property !== at.property) return undefined;
  // The author's `$wide` or `38.25rem` stays as they wrote it.
  const own = Object.entries(set).map(([property, value]) => [
    property,
    value === built?.value ? at.value : value,
  ]);
  return rewrite(text, at, Object.fromEntries(own), !replaces && !(at.property in set));
}

export function writeSource(remedy: Remedy, found: Case): Attempt[] {
  const places = [...changedPlaces(remedy, found), ...namedPlaces(remedy, found)];
  const attempts = places.flatMap((place) => {
    const splice = spliceAt(place, remedy);
    if (!splice) return [];
    // A build may have renamed the class.
    const selector =
      ruleAround(place.file.text, place.at)?.selector ?? posix.basename(place.file.path);
    const summary = summaryOf({ ...remedy, selector });
    return [
      { summary, edits: [editOf(place.file, [splice])], css: cssOf(remedy), cost: place.cost },
    ];
  });
  return attempts.slice(0, 1);
}
