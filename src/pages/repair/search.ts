// Seeks the smallest edits that end a defect in the live page, with no model.

import { lowContrast } from '../../checks/low-contrast.ts';
import { MAX_LINE_LENGTH } from '../../probe/blame/lines.ts';
import { isChanged } from '../../probe/blame/sources.ts';
import type { Proposal } from '../../report/schema.ts';
import { maskSecrets } from '../../review/secrets.ts';
import { type Inquest, openCase } from './case.ts';
import { type Cure, cureFor } from './cures.ts';
import { Fitting } from './fitting.ts';
import { PROPOSERS, REWRITERS, WRITERS } from './plugs.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import { restoresLines, takesBack } from './reverts.ts';
import { MAX_LEAD, penaltyOf, type Screened, screen } from './screen.ts';
import { isLayout } from './suspects.ts';
import { cssOf } from './wording.ts';
import { writeRule } from './write-rule.ts';

const FINDING_MS = 120_000;
const MAX_PROPOSALS = 3;
/** However slow the machine is. */
const MIN_LOADS = 3;
const MAX_LOADS = 10;
/** Another finding's cure that costs no more is not worth a second search. */
const PLAIN_COST = 3;

interface Entry {
  attempt: Attempt;
  /** Without the penalty for what it does to the page. */
  cost: number;
  /** As screening expects it. */
  penalty: number;
  /** Of the attempts that write one remedy, one is enough. */
  remedy?: Remedy;
  /** It left no new defect at any width. */
  endsAll?: boolean;
}

const totalOf = ({ cost, penalty }: Entry): number => cost + penalty;

async function gather<T>(lists: (T[] | Promise<T[]>)[]): Promise<T[]> {
  return (await Promise.all(lists)).flat();
}

/** Such as an invisible backdrop. Nothing shows how it looks once open, so it must stay where it is. */
function isUnderClosedLayer({ defect, sighting, head }: Case): boolean {
  const cover = head.boxOf.get(sighting.candidate.box?.coveredBy ?? -1);
  return defect.rule === 'covered-control' && cover?.shown === false;
}

const onlyLetsClicksPass = ({ set }: Remedy): boolean => 'pointer-events' in set;

async function remediesFor(found: Case): Promise<Remedy[]> {
  const all = await gather(PROPOSERS.map((propose) => propose(found)));
  const byCss = new Map<string, Remedy>();
  const harmless = all.filter((remedy) => !isUnderClosedLayer(found) || onlyLetsClicksPass(remedy));
  for (const remedy of harmless.sort((a, b) => a.cost - b.cost)) {
    if (!byCss.has(cssOf(remedy)) && !takesBack(remedy, found)) byCss.set(cssOf(remedy), remedy);
  }
  return [...byCss.values()];
}

async function isFit(attempt: Attempt, { sources }: Case): Promise<boolean> {
  for (const edit of attempt.edits) {
    const { path, replacement } = edit;
    // A minified line is hard to review, so it is edited only where the author did so too.
    const isMinified = replacement.split('\n').some((line) => line.length > MAX_LINE_LENGTH);
    if (isMinified && !isChanged(sources, edit)) return false;
    if ((await maskSecrets(path, replacement)) !== replacement) return false;
  }
  return !restoresLines(attempt, sources);
}

async function entriesFor(screened: Screened[], found: Case): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { remedy, penalty } of screened) {
    const writers = remedy.children ? [writeRule] : WRITERS;
    for (const attempt of await gather(writers.map((write) => write(remedy, found)))) {
      entries.push({ attempt, remedy, penalty, cost: remedy.cost + attempt.cost });
    }
  }
  return entries;
}

async function proveBest(
  entries: Entry[],
  fitting: Fitting,
  found: Case,
  deadline: number,
): Promise<Entry[]> {
  const sound: Entry[] = [];
  const tried = new Set<string>();
  for (const entry of entries.sort((a, b) => totalOf(a) - totalOf(b))) {
    const { attempt, remedy } = entry;
    const isBehind = sound.some((other) => totalOf(entry) - totalOf(other) > MAX_LEAD);
    const hasEnough = sound.length >= MAX_PROPOSALS || tried.size >= MAX_LOADS;
    const isLate = Date.now() > deadline && (sound.length > 0 || tried.size >= MIN_LOADS);
    if (isBehind || hasEnough || isLate) break;
    const name = JSON.stringify(attempt.edits);
    if (tried.has(name) || (remedy && sound.some((other) => other.remedy === remedy))) continue;
    if (!(await isFit(attempt, found))) continue;
    tried.add(name);
    // A runner-up that was screened at every width need only show that it is written rightly.
    const isBrief = sound.length > 0 && remedy !== undefined && isLayout(found);
    const verdicts = await fitting.prove(attempt, isBrief ? [found.head.width] : fitting.widths);
    if (!verdicts) continue;
    const endsAll = [...verdicts.values()].every(({ others }) => others === 0);
    sound.push(isBrief ? entry : { ...entry, endsAll, penalty: penaltyOf(verdicts, found) });
  }
  return sound.sort((a, b) => totalOf(a) - totalOf(b));
}

/** The best first. Undefined for a defect that no style can end. Adds to `cures`, and uses the stage up. */
export async function seekRepairs(
  inquest: Inquest,
  runDeadline: number,
  cures: Cure[],
): Promise<Proposal[] | undefined> {
  if (!isLayout(inquest) && inquest.defect.rule !== lowContrast.id) return undefined;
  const { defect } = inquest;
  if ((cureFor(defect, cures)?.cost ?? Infinity) <= PLAIN_COST) return [];
  const started = Date.now();
  const deadline = Math.min(runDeadline, started + FINDING_MS);
  const found = await openCase(inquest);
  if (!found) return [];
  const remedies = await remediesFor(found);
  const rewritten = await gather(REWRITERS.map((rewrite) => rewrite(found)));
  if (remedies.length + rewritten.length === 0) return [];

  const fitting = new Fitting(inquest, found);
  const screened = await screen(remedies, fitting, found, (started + deadline) / 2);
  await found.tab.call('tryCss', '');
  const entries = [
    ...(await entriesFor(screened, found)),
    ...rewritten.map((attempt) => ({ attempt, cost: attempt.cost, penalty: 0 })),
  ];
  const sound = await proveBest(entries, fitting, found, deadline);
  const proposals = sound.map(
    ({ attempt: { summary, edits } }): Proposal => ({ by: 'search', summary, edits }),
  );
  const [[best], [proposal]] = [sound, proposals];
  if (best?.endsAll && proposal) cures.push({ defect, proposal, cost: totalOf(best) });
  return proposals;
}
