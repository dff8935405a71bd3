// Which of a loaded page's menus, dialogs, tabs and disclosures the change may have touched.

import type { Opener, Openers } from '../browser/action-facts.ts';
import type { LoadedPage } from '../browser/log.ts';
import type { Tab } from '../browser/tab.ts';
import { withoutData } from '../probe/changed-code.ts';
import { changedRules, type Rules, readRules } from '../probe/changed-rules.ts';
import type { Stage } from '../probe/stage.ts';
import { digest } from '../report/id.ts';
import { type FileCache, linkedRules, readFiles } from './page-files.ts';

export interface Lead {
  opener: Opener;
  /** Its place among the openers of each side. The base may lack it. */
  at: { head: number; base?: number };
  /** The same on every page that has this opener, changed in this way. */
  key: string;
  /** It says that it opens something, and that or the opener itself differs. */
  isCertain: boolean;
  /** Whatever a click on it opens counts as touched. */
  isSuspect: boolean;
}

export interface Leads {
  leads: Lead[];
  /** Of the changed rules. */
  selectors: string[];
  /** The scripts that only one side loads. */
  code: { head: string[]; base: string[] };
}

/** As a script does that brings a dialog's styles along with the dialog. */
const NAMES_SHEET = /\.css\\?["'`?]/;

const NO_LEADS: Leads = { leads: [], selectors: [], code: { head: [], base: [] } };

async function filesOf(
  side: LoadedPage,
  { styles }: Openers,
  cache: FileCache,
): Promise<{ rules: Rules[]; scripts: string[] }> {
  const scripts = (await readFiles(side, 'Script', cache)).map(([, text]) => text);
  return { rules: [...(await linkedRules(side, cache)), ...styles.map(readRules)], scripts };
}

const without = (own: string[], other: string[]): string[] =>
  own.filter((text) => !other.includes(text));

/** Undefined where they are the same. */
function differenceOf(head: string[], base: string[]): string[] | undefined {
  if (head.join() === base.join()) return undefined;
  return [...without(head, base), ...without(base, head)];
}

/** Each of the head's openers with one of the base's, even if it was moved or reworded. */
function pair(head: Opener[], base: Opener[]): (number | undefined)[] {
  const tests: ((a: Opener, b: Opener) => boolean)[] = [
    (a, b) => a.label === b.label && a.place === b.place && a.markup[0] === b.markup[0],
    (a, b) => a.label === b.label && a.place === b.place,
    (a, b) => a.label === b.label && (a.label !== '' || a.markup[0] === b.markup[0]),
    (a, b) => a.place === b.place,
  ];
  const free = new Map(base.entries());
  const twins = head.map((): number | undefined => undefined);
  for (const isSame of tests) {
    for (const [index, opener] of head.entries()) {
      twins[index] ??= [...free].find(([, other]) => isSame(opener, other))?.[0];
      free.delete(twins[index] ?? -1);
    }
  }
  return twins;
}

/** A rule that matches nothing may be for what a script draws after a click. */
function isDrawnByScript(selector: string, scripts: string[]): boolean {
  const name = selector.match(/(?<=[.#])[\w-]+/g)?.at(-1);
  return name !== undefined && scripts.some((script) => script.includes(name));
}

async function askOpeners(tab: Tab): Promise<Openers> {
  const found = await tab.call('openers');
  return { ...found, scripts: found.scripts.map(withoutData) };
}

export async function findLeads(stage: Stage, cache: FileCache): Promise<Leads> {
  const { tab } = stage.head;
  const head = await askOpeners(tab);
  if (head.openers.length === 0) return NO_LEADS;
  const base = await stage.askBase({ name: 'openers', ask: askOpeners });
  const loaded = await stage.baseFiles();
  if (!base || !loaded) return NO_LEADS;

  const [now, before] = await Promise.all([
    filesOf(tab, head, cache),
    filesOf(loaded, base, cache),
  ]);
  const texts = [
    ...now.scripts,
    ...head.scripts,
    ...head.strays,
    ...head.openers.flatMap(({ markup }) => markup),
  ];
  const hasOutsideSheet = tab.log.requests.some(
    ({ type, outside, status }) => type === 'Stylesheet' && outside && status === 200,
  );
  const hasUnreadSheet = hasOutsideSheet || texts.some((text) => NAMES_SHEET.test(text));
  const isUsedElsewhere = (variable: string): boolean =>
    hasUnreadSheet || texts.some((text) => text.includes(variable));
  const { selectors, recoloured, restacked } = changedRules(
    now.rules,
    before.rules,
    isUsedElsewhere,
  );
  const code = {
    head: without(now.scripts, before.scripts),
    base: without(before.scripts, now.scripts),
  };
  const reach = await tab.call('reachOf', selectors, recoloured);
  const stacking = without(restacked, reach.unmatched);
  const unplaced = [
    ...(differenceOf(head.strays, base.strays) ?? []),
    ...(differenceOf(head.scripts, base.scripts) ?? []),
  ];
  const drawers = [...now.scripts, ...head.scripts, ...head.strays];
  const ofUnseen = [
    ...reach.ofStrays,
    ...reach.unmatched.filter((selector) => isDrawnByScript(selector, drawers)),
  ];
  const hasOtherCode = code.head.length + code.base.length > 0;
  const hasOtherInlineCode = head.scripts.join() !== base.scripts.join();

  const twins = pair(head.openers, base.openers);
  const leads = head.openers.flatMap((opener, index): Lead[] => {
    const twin = base.openers[twins[index] ?? -1];
    const markup = differenceOf(opener.markup, twin?.markup ?? []);
    const rules = [...(reach.byOpener[index] ?? []), ...stacking];
    const differs = markup !== undefined || rules.length > 0;
    const isSuspect = differs || hasOtherInlineCode || (!opener.hasPanel && unplaced.length > 0);
    const mayOpen = opener.hasPanel ? [] : ofUnseen;
    if (!isSuspect && !hasOtherCode && mayOpen.length === 0) return [];
    const { label, place, isDeclared } = opener;
    const cause = [markup, rules, isSuspect && !differs && unplaced];
    const isOnlyStyled = !markup && !hasOtherCode && !hasOtherInlineCode && unplaced.length === 0;
    const isRecoloured = isOnlyStyled && without([...rules, ...mayOpen], recoloured).length === 0;
    const name = (isRecoloured && opener.shape) || [label, opener.markup[0]];
    const key = digest(JSON.stringify([name, place, cause]));
    const at = { head: index, base: twins[index] };
    return [{ opener, at, key, isCertain: differs && isDeclared, isSuspect }];
  });
  return { leads, selectors, code };
}
