import { addressOf, keyOf, kindOf, selectorOf } from '../browser/naming.ts';
import { enclose, move } from '../browser/rect.ts';
import { type Box, closest, type Scene } from '../browser/scene.ts';
import { VISUAL_CHANGE } from '../checks/ids.ts';
import { describeChange, predicateOf } from '../compare/describe.ts';
import { pixelsOf, surfaceOf } from '../compare/look.ts';
import { outcomeOf } from '../compare/outcome.ts';
import { describeStyles } from '../compare/styles.ts';
import { compareLooks, type Looks, type VisualChange } from '../compare/visual.ts';
import type { Annotation } from '../images/annotate.ts';
import { highlightDifference } from '../images/bitmap.ts';
import { frameAround } from '../probe/picture.ts';
import type { Stage } from '../probe/stage.ts';
import type { Severity } from '../report/schema.ts';
import type { ConfirmContext, Confirmed } from './confirm.ts';
import type { Defect } from './defect.ts';
import { takeLooks } from './observer.ts';
import type { Settings } from './settings.ts';
import type { Sweep } from './sweep.ts';

/** A page with more kinds of change than this was redesigned, and the rest would only be noise. */
const MAX_CHANGES = 8;

export interface SeenChange {
  width: number;
  looks: Looks;
  change: VisualChange;
}

/** The changed element, and the side that has it. */
function placeOf({ change, looks }: SeenChange): { box: Box; scene: Scene } {
  return change.head
    ? { box: change.head, scene: looks.head.scene }
    : { box: change.base as Box, scene: looks.base.scene };
}

function addressIn(box: Box | undefined, scene: Scene): string {
  return box ? addressOf(scene.elements, box.index) : '';
}

const isFact = ({ kind }: VisualChange): boolean => /^(added|removed|text|style)$/.test(kind);

/** Markup that is the same on both sides under other styles: nothing random does that. */
function isFromStylesheet({ kind, base, head }: VisualChange): boolean {
  const markup = (box: Box | undefined): string =>
    JSON.stringify([box?.element.classes, box?.element.attributes]);
  return kind === 'style' && markup(base) === markup(head);
}

/** Loads both sides again, and drops what also differs between two loads of one side. */
async function dropNoise(
  seen: SeenChange[],
  stage: Stage,
  { plan }: Sweep,
  settings: Settings,
): Promise<SeenChange[]> {
  const doubted = new Set(seen.filter(({ change }) => !isFromStylesheet(change)));
  const widths = [...doubted].map(({ width }) => width);
  if (doubted.size === 0) return seen;
  const { mask } = settings.config;
  const noise = new Set<SeenChange>();

  await stage.load(plan.widths[0] as number);
  // The same steps as the first time, so that the pages are at the same moment.
  for (const width of plan.widths.filter((step) => step <= Math.max(...widths))) {
    await stage.goTo(width);
    const here = [...doubted].filter((entry) => entry.width === width);
    const first = here[0]?.looks;
    const base = first && (await stage.baseScene());
    if (!first || !base) continue;
    const again = await takeLooks(stage, await stage.head.tab.scene(), base, mask);

    const unsteady = await compareLooks({ base: first.base, head: again.base }, mask);
    const noisy = new Set(unsteady.map((change) => change.base));
    const noisyFacts = new Set(unsteady.filter(isFact).map((change) => change.base));
    const growing = new Set(
      unsteady
        .filter((change) => !change.base)
        .map((change) => addressIn(change.head?.parent, base)),
    );
    for (const change of unsteady) {
      if (!change.head && change.base?.parent)
        growing.add(addressIn(change.base.parent, first.base.scene));
    }
    const repeated = new Set(
      (await compareLooks(again, mask)).map((change) => {
        const { box, scene } = placeOf({ width, looks: again, change });
        return addressIn(box, scene);
      }),
    );
    for (const entry of here) {
      const { box, scene } = placeOf(entry);
      const isInNoisyList =
        !(entry.change.base && entry.change.head) && growing.has(addressIn(box.parent, scene));
      // Stray pixels around an element say nothing against a change of its words or styles.
      const masks = isFact(entry.change) ? noisyFacts : noisy;
      const isNoisy = closest(entry.change.base, (step) => masks.has(step)) !== undefined;
      if (isNoisy || isInNoisyList || !repeated.has(addressIn(box, scene))) noise.add(entry);
    }
  }
  return seen.filter((entry) => !noise.has(entry));
}

export async function findVisualChanges(
  stage: Stage,
  sweep: Sweep,
  settings: Settings,
): Promise<SeenChange[]> {
  if (settings.config.rules[VISUAL_CHANGE] === 'off') return [];
  const seen: SeenChange[] = [];
  for (const { width, looks } of sweep.stops) {
    const changes = looks ? await compareLooks(looks, settings.config.mask) : [];
    for (const change of changes) {
      const isAllowed = settings.isAllowed(VISUAL_CHANGE, stage.route, [change.head, change.base]);
      if (looks && !isAllowed) seen.push({ width, looks, change });
    }
  }
  return seen;
}

async function pictureChange(
  { change, looks, width }: SeenChange,
  title: string,
): Promise<Annotation> {
  const { base, head } = change;
  const shown = (head ?? base) as Box;
  const extent = (box: Box): Box['rect'] => enclose([box.rect, ...box.lines]);
  const frame = frameAround(extent(shown), looks.head.scene);
  if (shown.scroller)
    frame.x = Math.max(frame.x, Math.round(shown.rect.x + shown.rect.width / 2 - frame.width / 2));
  const shift = base && head ? Math.max(Math.round(base.rect.y - head.rect.y), -frame.y) : 0;
  const surface = (side: 'base' | 'head'): number => {
    const box = change[side];
    return box
      ? surfaceOf(box, looks[side])
      : Math.min(-1, surfaceOf(shown, looks[head ? 'head' : 'base']));
  };
  const before = await pixelsOf(looks.base, surface('base'), move(frame, 0, shift));
  const after = await pixelsOf(looks.head, surface('head'), frame);
  const predicate = predicateOf(change);
  return {
    title,
    panels: [
      { label: 'Before', bitmap: before, boxes: head ? [] : [extent(shown)], isBefore: true },
      { label: `After, at ${width} px`, bitmap: after, boxes: head ? [extent(head)] : [] },
      { label: 'Difference', bitmap: highlightDifference(before, after), boxes: [] },
    ],
    notes: [change.kind === 'style' ? describeStyles(change.styles ?? []) : `This ${predicate}`],
  };
}

function groupOf(entry: SeenChange): string {
  const { box, scene } = placeOf(entry);
  const { kind, styles = [] } = entry.change;
  const cause =
    kind === 'style' ? describeStyles(styles) : `${kind} ${kindOf(scene.elements, box.index)}`;
  return `${VISUAL_CHANGE} ${cause}`;
}

/** A defect on the same element already tells this change. */
function isToldBy(entry: SeenChange, { sighting }: Confirmed): boolean {
  if (/^(blank-page|error-screen)$/.test(sighting.check.id)) return true;
  const { head } = entry.change;
  const { scene } = entry.looks.head;
  return [sighting.candidate.box, sighting.candidate.subject].some((box) => {
    if (!box || !head) return false;
    const [changed, faulty] = [addressIn(head, scene), addressIn(box, sighting.scene)];
    const isAlike =
      kindOf(scene.elements, head.index) === kindOf(sighting.scene.elements, box.index);
    const isAround = entry.change.kind === 'style' && `${faulty}/`.startsWith(`${changed}/`);
    return changed === faulty || isAround || (isAlike && entry.change.kind === 'style');
  });
}

/** Screenshots cannot show this, since the browser here lays a page out as a narrow desktop would. */
function lostViewportTag({ stops: [first] }: Sweep, severity: Severity): Defect[] {
  if (!first?.base?.fitsPhones || first.head.fitsPhones) return [];
  const key = 'viewport tag';
  return [
    {
      rule: VISUAL_CHANGE,
      key,
      group: `${VISUAL_CHANGE} ${key}`,
      likenesses: [],
      status: 'new',
      severity,
      message: 'The viewport tag is gone, so phones show a shrunken desktop page',
      advice: 'Put back <meta name="viewport" content="width=device-width, initial-scale=1">',
      route: first.head.log.route,
      widths: [[first.width, first.width]],
      amount: 1,
      outcomes: [key],
    },
  ];
}

export async function tellVisualChanges(
  found: SeenChange[],
  defects: Confirmed[],
  sweep: Sweep,
  { observer, settings, wantsPicture }: ConfirmContext,
): Promise<Defect[]> {
  const severity =
    settings.config.visual === 'approve' ? 'error' : settings.severityOf(VISUAL_CHANGE, 'warning');
  const telling = defects.filter(
    (defect) =>
      !settings.wouldBlock(severity) || (settings.wouldBlock(defect.severity) && !defect.doubt),
  );
  const untold = found.filter((entry) => !telling.some((defect) => isToldBy(entry, defect)));

  const groups = new Map<string, SeenChange[]>();
  for (const entry of await dropNoise(untold, observer.stage, sweep, settings)) {
    const members = groups.get(groupOf(entry)) ?? [];
    members.push(entry);
    groups.set(groupOf(entry), members);
  }

  const read = (url: string): Promise<string> => observer.stage.head.tab.source(url);
  const told: Defect[] = [];
  for (const [group, members] of [...groups].slice(0, MAX_CHANGES)) {
    const lead = members[0] as SeenChange;
    const { box, scene } = placeOf(lead);
    const alike = members.filter(({ width }) => width === lead.width).length - 1;
    const isLast = told.length === MAX_CHANGES - 1 && groups.size > MAX_CHANGES;
    const rest = isLast ? `. The page has ${groups.size - MAX_CHANGES} more kinds of change` : '';
    const message = describeChange(lead.change, alike, lead.looks);
    // The last one also stands for those that go untold.
    const covered = isLast ? [...groups.values()].slice(told.length).flat() : members;
    const outcomes: string[] = [];
    for (const { change, looks, width } of covered)
      outcomes.push(`${width} ${await outcomeOf(change, { ...looks, read })}`);
    told.push({
      rule: VISUAL_CHANGE,
      key: `${lead.change.kind} ${keyOf(scene.elements, box.index)}`,
      group,
      likenesses: [],
      status: 'new',
      severity,
      message: message + rest,
      advice: 'Look at the picture, and check that this is meant',
      route: observer.stage.route,
      widths: [...new Set(members.map(({ width }) => width))].map((width) => [width, width]),
      selector: selectorOf(scene.elements, box.index),
      amount: 1,
      outcomes,
      picture: wantsPicture(group) ? await pictureChange(lead, message) : undefined,
    });
  }
  return [...told, ...lostViewportTag(sweep, severity)];
}
