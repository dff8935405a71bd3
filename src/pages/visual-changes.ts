// Finds what looks different on a page, and tells what no defect tells already.

import { keyOf, kindOf, selectorOf } from '../browser/naming.ts';
import { LOST_CONTENT, VISUAL_CHANGE } from '../checks/ids.ts';
import { describeChange } from '../compare/describe.ts';
import { outcomeOf } from '../compare/outcome.ts';
import { describeStyles } from '../compare/styles.ts';
import { compareLooks } from '../compare/visual.ts';
import type { Stage } from '../probe/stage.ts';
import { groupBy } from '../report/lists.ts';
import type { Severity } from '../report/schema.ts';
import { pictureChange } from './change-picture.ts';
import type { ConfirmContext, Confirmed } from './confirm.ts';
import type { Defect } from './defect.ts';
import { dropNoise } from './noise.ts';
import { addressIn, placeOf, type SeenChange } from './seen-change.ts';
import type { Settings } from './settings.ts';
import type { Sweep } from './sweep.ts';

/** A page with more kinds of change than this was redesigned, and the rest would only be noise. */
const MAX_CHANGES = 8;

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

function groupOf(entry: SeenChange): string {
  const { box, scene } = placeOf(entry);
  const { kind, styles = [] } = entry.change;
  const cause =
    kind === 'style' ? describeStyles(styles) : `${kind} ${kindOf(scene.elements, box.index)}`;
  return `${VISUAL_CHANGE} ${cause}`;
}

/** A defect on the same element already tells this change. */
function isToldBy(entry: SeenChange, { sighting }: Confirmed): boolean {
  if (LOST_CONTENT.test(sighting.check.id)) return true;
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
  context: ConfirmContext,
): Promise<Defect[]> {
  const { observer, settings, wantsPicture } = context;
  const severity =
    settings.config.visual === 'approve' ? 'error' : settings.severityOf(VISUAL_CHANGE, 'warning');
  const telling = defects.filter(
    (defect) =>
      !settings.wouldBlock(severity) || (settings.wouldBlock(defect.severity) && !defect.doubt),
  );
  const untold = found.filter((entry) => !telling.some((defect) => isToldBy(entry, defect)));

  const groups = groupBy(await dropNoise(untold, observer.stage, sweep, context), groupOf);

  const read = (url: string): Promise<string> => observer.stage.head.tab.source(url);
  const told: Defect[] = [];
  for (const [group, members] of groups.slice(0, MAX_CHANGES)) {
    const lead = members[0] as SeenChange;
    const { box, scene } = placeOf(lead);
    const alike = members.filter(({ width }) => width === lead.width).length - 1;
    const isLast = told.length === MAX_CHANGES - 1 && groups.length > MAX_CHANGES;
    const rest = isLast ? `. The page has ${groups.length - MAX_CHANGES} more kinds of change` : '';
    const message = describeChange(lead.change, alike, lead.looks);
    // The last one also stands for those that go untold.
    const covered = isLast ? groups.slice(told.length).flatMap(([, entries]) => entries) : members;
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
