// One page at one width: opens what the change touched, and checks it against the base.

import { type Action, ActionFailure } from '../browser/actions.ts';
import { quote, selectorOf } from '../browser/naming.ts';
import type { Tab } from '../browser/tab.ts';
import { type CodeCache, ranChangedCode } from '../probe/changed-code.ts';
import { type Clicked, clickUnasked } from '../probe/click.ts';
import type { Stage } from '../probe/stage.ts';
import type { Defect } from './defect.ts';
import { findLeads, type Lead, type Leads } from './explore-leads.ts';
import type { PageContext } from './page.ts';
import type { FileCache } from './page-files.ts';
import { checkState, knownAtAGlance, type State } from './state.ts';

/** A list has many like buttons, and a few of them speak for the rest. */
const MAX_ALIKE = 3;

/** What is spent and found at one width, over all pages. */
export interface Expedition {
  width: number;
  files: FileCache;
  code: CodeCache;
  /** The keys of the leads that a page has followed. */
  taken: Set<string>;
  /** For each width apart, since the picture must not depend on which is faster. */
  pictured: Set<string>;
  clicksLeft: number;
  statesLeft: number;
  checked: number;
  /** Such as `“Menu” on /`. */
  overBudget: string[];
  unsteady: string[];
}

interface Trigger extends Lead {
  name: string;
  selectors: { head: string; base?: string };
}

/** By opener. Empty for one that does not show. */
async function selectorsOn(tab: Tab): Promise<string[]> {
  const { elements } = await tab.scene();
  const indexes = await tab.call('openerIndexes');
  return indexes.map((index) => selectorOf(elements, index));
}

async function takeTriggers(
  stage: Stage,
  leads: Lead[],
  { taken }: Expedition,
): Promise<Trigger[]> {
  const { head, base } = await stage.askBoth({ name: 'selectors', ask: selectorsOn });
  const triggers: Trigger[] = [];
  for (const lead of leads) {
    const { opener, at, key } = lead;
    const selector = head[at.head];
    if (!selector || taken.has(key)) continue;
    // Those with no words are told apart by their order alone.
    const alike = triggers.filter((other) => other.key === key).length;
    if (alike >= (opener.label ? 1 : MAX_ALIKE)) continue;
    const name = opener.label ? quote(opener.label) : selector;
    triggers.push({
      ...lead,
      name,
      selectors: { head: selector, base: base?.[at.base ?? -1] || undefined },
    });
  }
  for (const { key } of triggers) taken.add(key);
  return triggers;
}

/** A second click closes most things, which spares two loads. Tells whether it left no trace. */
async function close(stage: Stage, { selectors }: Trigger): Promise<boolean> {
  const { head, base } = await stage.click(selectors, 'close');
  return head.isAtRest === true && base?.isAtRest === true;
}

/** A compiler lifts constant markup out of the function that draws it. */
function isNewInCode(word: string, { head, base }: Leads['code']): boolean {
  const literals = ['"', "'", '`'].map((mark) => mark + word + mark);
  return [...literals, `>${word}<`].some(
    (text) => head.some((code) => code.includes(text)) && !base.some((code) => code.includes(text)),
  );
}

/** Clicks on the head alone, to learn which of the triggers lead to something changed. */
async function sift(
  stage: Stage,
  triggers: Trigger[],
  found: Leads,
  expedition: Expedition,
): Promise<Trigger[]> {
  const { tab, url } = stage.head;
  const base = await stage.baseFiles();
  const touched: Trigger[] = [];
  // Calls are counted well only in a page that loaded while they were.
  const comparesCode = found.code.head.length + found.code.base.length > 0;
  let isFresh = !comparesCode;
  let needsLoad = comparesCode;

  async function clickAnew({ selectors }: Trigger): Promise<Clicked['outcome']> {
    if (needsLoad) await tab.load(url, stage.route, tab.size);
    isFresh ||= needsLoad;
    await tab.takeCalls();
    const { outcome } = await clickUnasked(tab, { selector: selectors.head, purpose: 'try' });
    // An earlier click may have opened something over it.
    needsLoad = outcome === 'away' || (outcome === 'missed' && !isFresh);
    isFresh &&= outcome === 'missed';
    return outcome;
  }

  for (const trigger of triggers) {
    const problems = needsLoad ? 0 : tab.log.problems.length;
    let outcome = await clickAnew(trigger);
    if (outcome === 'missed' && needsLoad) outcome = await clickAnew(trigger);
    if (outcome !== 'done') continue;
    const { count, isStyled, words } = await tab.call('opening', found.selectors);
    if (count === 0 && tab.log.problems.length <= problems) continue;
    const isTouched =
      trigger.isSuspect ||
      isStyled ||
      words.some((word) => isNewInCode(word, found.code)) ||
      (base && (await ranChangedCode(tab, base, expedition.code)));
    if (isTouched) touched.push(trigger);
    // What it has drawn may shift the selectors of the others.
    needsLoad ||= count > 0;
  }
  return touched;
}

const clickOn = (selector: string | undefined): Action[] =>
  selector ? [{ type: 'click', selector }] : [];

async function open(
  stage: Stage,
  { name, selectors }: Trigger,
  context: PageContext,
  known: Set<string>,
  expedition: Expedition,
): Promise<Defect[]> {
  const { head, base } = await stage.click(selectors, 'open');
  if (head.outcome !== 'done') return [];
  const opensOnBase = base?.outcome === 'done';
  const state: State = {
    name: `after a click on ${name}`,
    actions: clickOn(selectors.head),
    baseActions: clickOn(opensOnBase ? selectors.base : undefined),
    width: expedition.width,
    holdsWrites: true,
  };
  const defects = await checkState(
    opensOnBase ? stage : stage.alone(),
    state,
    context,
    new Set(known),
  );
  expedition.checked++;
  return defects;
}

export async function explorePage(
  stage: Stage,
  context: PageContext,
  expedition: Expedition,
): Promise<Defect[]> {
  const { width, files, overBudget, unsteady } = expedition;
  // A row of long selectors would crowd the named ones out of the note.
  const placed = ({ name, opener }: Trigger): string =>
    `${opener.label ? name : 'a control with no label'} on ${stage.route}`;
  function afford(wanted: Trigger[], budget: 'clicksLeft' | 'statesLeft'): Trigger[] {
    const granted = wanted.slice(0, expedition[budget]);
    expedition[budget] -= granted.length;
    overBudget.push(...wanted.slice(granted.length).map(placed));
    return granted;
  }

  await stage.load(width);
  const found = await findLeads(stage, files);
  const triggers = await takeTriggers(stage, found.leads, expedition);
  if (triggers.length === 0) return [];
  const known = await knownAtAGlance(stage, context);
  const doubtful = afford(
    triggers.filter(({ isCertain }) => !isCertain),
    'clicksLeft',
  );
  const sifting = (): Promise<Trigger[]> => sift(stage, doubtful, found, expedition);
  const sifted = doubtful.length > 0 ? await stage.head.tab.countingCalls(sifting) : [];
  const touched = [...triggers.filter(({ isCertain }) => isCertain), ...sifted];

  const defects: Defect[] = [];
  let opened: Trigger | undefined;
  for (const [index, trigger] of afford(touched, 'statesLeft').entries()) {
    const isAtRest = opened ? await close(stage, opened) : index + doubtful.length === 0;
    if (!isAtRest) await stage.load(width);
    opened = undefined;
    try {
      defects.push(...(await open(stage, trigger, context, known, expedition)));
      opened = trigger;
    } catch (error) {
      if (!(error instanceof ActionFailure)) throw error;
      unsteady.push(placed(trigger));
    }
  }
  return defects;
}
