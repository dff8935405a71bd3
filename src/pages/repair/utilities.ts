// Repairs written as classes, where Tailwind or Bootstrap classes style the element.

import { type Box, lineage, subtree } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import { type Vocabulary, vocabularyOf } from './tokens.ts';
import { colourSwaps } from './utilities-colour.ts';
import { layoutSwaps } from './utilities-layout.ts';
import { attemptOf, type ClassSwap, isFresh, listOf } from './utilities-lists.ts';
import { type Framework, frameworkOf, screenAbove, TAILWIND } from './utilities-names.ts';

const MAX_SUSPECTS = 12;
/** A class that sets more is a component's. */
const MAX_DECLARATIONS = 3;
/** For a class that the change did not write. */
const OLD_CLASS_COST = 2;

interface Suspect {
  box: Box;
  name: string;
  cost: number;
}

function oldClassesOf(box: Box, { base, head }: Case): string[] {
  return (base && counterpart(box, base, head))?.element.classes ?? [];
}

function newClassesOf(box: Box, found: Case): string[] {
  const old = oldClassesOf(box, found);
  return box.element.classes.filter((name) => !old.includes(name));
}

/** The change's classes on and around the faulty element, and those that give a text its colours. */
function suspectsOf(found: Case): Suspect[] {
  const { box, subject } = found.sighting.candidate;
  const parties = [box, subject].flatMap((one) => one ?? []);
  const around = parties.flatMap((one) => [...lineage(one)]);
  const isOfColour = found.defect.rule === 'low-contrast';
  const near = parties.flatMap((one) => [...subtree(one), ...(one.parent?.children ?? [])]);
  const news = [...new Set(isOfColour ? around : [...around, ...near])].flatMap((one) =>
    newClassesOf(one, found).map((name) => ({ box: one, name, cost: 0 })),
  );
  const olds = (isOfColour ? around : []).flatMap((one) =>
    oldClassesOf(one, found)
      .filter((name) => name.includes('text-') && one.element.classes.includes(name))
      .map((name) => ({ box: one, name, cost: OLD_CLASS_COST })),
  );
  return [...news, ...olds];
}

/** Exchanges a class that the change wrote. */
export async function rewriteClasses(found: Case): Promise<Attempt[]> {
  const vocabulary = await vocabularyOf(found);
  const framework = frameworkOf(vocabulary);
  if (!framework) return [];
  const widest = Math.max(...found.defect.widths.flat());
  const swapsOf = ({ box, name }: Suspect): ClassSwap[] =>
    found.defect.rule === 'low-contrast'
      ? colourSwaps(name, box, found, vocabulary)
      : layoutSwaps(name, framework, widest);
  const bySuspect = suspectsOf(found).map((suspect) => {
    const { box, name, cost } = suspect;
    const old = oldClassesOf(box, found);
    const swaps = swapsOf(suspect).filter(({ add }) => !add.every((one) => old.includes(one)));
    const list = swaps.length > 0 ? listOf(box, found, name) : undefined;
    if (!list) return [];
    const isBlamed = found.culprit?.advice?.includes(`class ${name}`);
    const extra = cost || (isBlamed ? 0 : 0.6 + (isFresh(list, found) ? 0 : OLD_CLASS_COST));
    return swaps.flatMap((swap) =>
      attemptOf(box, list, { ...swap, cost: swap.cost + extra }, vocabulary),
    );
  });
  return bySuspect
    .filter(({ length }) => length > 0)
    .slice(0, MAX_SUSPECTS)
    .flat();
}

/** Undefined if the framework cannot say one of the declarations, or for those widths. */
function classesFor(
  { set, widths }: Remedy,
  framework: Framework,
  { classes, isTailwindBuilt }: Vocabulary,
): { add: string[]; widths: Remedy['widths'] } | undefined {
  const names = Object.entries(set).map(([property, value]) =>
    framework.namesOf(property, value).find((name) => isTailwindBuilt || classes.has(name)),
  );
  const add = names.filter((name) => name !== undefined);
  if (add.length < names.length) return undefined;
  if (!widths) return { add, widths };
  const [screen, first] = (!widths.from && screenAbove(framework, widths.to ?? 0)) || [];
  if (!screen || !first || framework !== TAILWIND) return undefined;
  return { add: add.map((name) => `max-${screen}:${name}`), widths: { to: first - 1 } };
}

/** Says a remedy with classes on its element. */
export async function writeClasses(remedy: Remedy, found: Case): Promise<Attempt[]> {
  const { box, set, replaces } = remedy;
  const vocabulary = await vocabularyOf(found);
  const framework = frameworkOf(vocabulary);
  const propertiesOf = (name: string): string[] =>
    Object.keys(vocabulary.classes.get(name) ?? {}).filter((one) => !one.startsWith('--'));
  const utilities = box.element.classes.filter((name) => {
    const { length } = propertiesOf(name);
    return length > 0 && length <= MAX_DECLARATIONS;
  });
  const written = framework && utilities.length > 0 && classesFor(remedy, framework, vocabulary);
  if (!written) return [];

  const sets = (name: string, properties: string[]): boolean =>
    propertiesOf(name).every((property) => properties.includes(property));
  const replaced = replaces && utilities.find((name) => sets(name, [replaces.property]));
  const list = listOf(box, found, replaced);
  if (!list || (replaces && !replaced)) return [];
  const given = [...Object.keys(set), ...(replaces ? [replaces.property] : [])];
  const outdone = utilities.filter((name) => list.classes.includes(name) && sets(name, given));
  // Dropping the author's new class for a plain one would take the change back.
  const dropsNew = newClassesOf(box, found).some((name) => outdone.includes(name));
  if (dropsNew && !replaces && !written.widths) return [];
  // A rule of a sheet styles more elements and pages than this one list does.
  const isSheetAtFault = found.changes.some(({ isBlamed, location }) => isBlamed && location);
  const swap = {
    remove: written.widths ? [] : outdone,
    add: written.add,
    effect: { set, replaces, widths: written.widths },
    cost: isSheetAtFault ? 1.5 : -0.5,
  };
  return attemptOf(box, list, swap, vocabulary);
}
