// Finds the changed line behind a finding. Whatever goes wrong here only leaves it without one.

import { posix } from 'node:path';
import PQueue from 'p-queue';
import { subtree } from '../browser/scene.ts';
import { CHECKS } from '../checks/index.ts';
import { collectDifferences } from '../probe/blame/collect.ts';
import { findCulprit } from '../probe/blame/search.ts';
import { createMapper, type Mapper } from '../probe/blame/source-map.ts';
import {
  BUILD_FOLDER,
  CONTEXT_LINES,
  changedLinesOf,
  isChanged,
  type Sources,
} from '../probe/blame/sources.ts';
import { findAddress } from '../probe/blame/text-match.ts';
import { toEdit } from '../probe/blame/undo.ts';
import type { Stage } from '../probe/stage.ts';
import type { Finding, Location } from '../report/schema.ts';
import { maskSecrets } from '../review/secrets.ts';
import { withinTime } from '../sandbox/time-limit.ts';
import type { Defect } from './defect.ts';
import type { FindingOptions } from './findings.ts';
import type { Inquest } from './repair/case.ts';
import { type Cure, cureFor, withCure } from './repair/cures.ts';
import type { Settings } from './settings.ts';
import type { Sighting } from './sightings.ts';
import { prepareExperiment } from './trial.ts';

const FINDING_MS = 30_000;
const RUN_MS = 90_000;
/** With repairs, which take longer than blame. */
const REPAIR_RUN_MS = 400_000;
/** No repair can begin until blame has ended, so it may take this many times as long. */
const REPAIR_PATIENCE = 4;
const FINDINGS_AT_ONCE = 2;
/** A longer range points at nothing. */
const MAX_LINES = 30;
const MAX_FRAMES = 10;
const MAX_ADVICE_LENGTH = 300;
const NAMES_ADDRESS = /^(broken-image|request-failed)$/;

export type Blame = Partial<
  Pick<Finding, 'location' | 'advice' | 'edits' | 'remedy' | 'proposals'>
>;

export interface BlameContext extends Pick<FindingOptions, 'locate'> {
  settings: Settings;
  readSources(): Promise<Sources>;
  repair?: boolean;
  repairUntil?: number;
  /** Lends tabs for the page of a defect, and closes them if the work fails. */
  onStage<T>(defect: Defect, work: (stage: Stage) => Promise<T>): Promise<T>;
}

interface Evidence {
  sources: Sources;
  map: Mapper;
}

function cluesOf({ candidate, check }: Sighting): string[] {
  const { box, subject, identity = '' } = candidate;
  if (NAMES_ADDRESS.test(check.id)) return [posix.basename(identity)];
  const elements = [box, subject].flatMap((one) => one?.element ?? []);
  const words = box && subtree(box).find(({ element }) => element.text)?.element.text;
  const names = elements.flatMap(({ id, classes }) => [id, ...classes]);
  return [...new Set([...names, words?.slice(0, 40) ?? ''])].filter((clue) => clue.length > 2);
}

const covers = (outer: Location, { path, line }: Location): boolean =>
  outer.path === path && outer.line <= line && line <= outer.endLine;

async function byExperiment(
  defect: Defect,
  stage: Stage,
  evidence: Evidence,
  settings: Settings,
  known: Location | undefined,
  notes: Partial<Inquest>,
): Promise<Blame | undefined> {
  const check = CHECKS.find(({ id }) => id === defect.rule);
  const experiment =
    check &&
    defect.witness &&
    (await prepareExperiment(defect, defect.witness, check, stage, settings));
  if (!experiment) return undefined;
  const { control, sighting } = experiment;
  const box = sighting.candidate.box ?? sighting.candidate.subject;
  const { frame, message } = sighting.candidate;
  const error = frame && { frame, message };
  const inquiry = { ...evidence, ...control, stage, box, error, clues: cluesOf(sighting) };
  const collected = await collectDifferences(inquiry);
  Object.assign(notes, { experiment, collected });
  const { differences, statement } = collected;
  const raisedAt = known && !BUILD_FOLDER.test(known.path) ? known : statement;
  const unproved = raisedAt && { location: raisedAt };
  if (!differences.some(({ location }) => location)) return unproved;

  if (raisedAt && isChanged(evidence.sources, raisedAt)) {
    // The line that raises an error is to blame, unless its old text raises the error too.
    const own = differences.filter(({ location }) => location && covers(location, raisedAt));
    if (own.length === 0 || (await experiment.trial(own)) !== 'present') return unproved;
  }

  const culprit = await findCulprit(differences, experiment.trial);
  notes.culprit = culprit?.difference;
  const location = culprit?.difference.location;
  if (!culprit || !location || location.endLine - location.line >= MAX_LINES) return unproved;
  if (!isChanged(evidence.sources, location, CONTEXT_LINES)) return unproved;

  const { difference, cures } = culprit;
  const edit = cures ? toEdit(difference) : undefined;
  const isProved =
    edit &&
    (await experiment.mends(difference)) &&
    (await maskSecrets(edit.path, edit.replacement)) === edit.replacement;
  const whole = await maskSecrets(location.path, difference.advice ?? defect.advice);
  const advice = whole.length > MAX_ADVICE_LENGTH ? `${whole.slice(0, MAX_ADVICE_LENGTH)}…` : whole;
  return {
    location,
    advice: cures
      ? advice
      : `${advice}. That alone does not end it: more of the change does the same`,
    edits: isProved ? [edit] : [],
    ...(isProved && { remedy: { by: 'undo', summary: 'Take this back', isProved: false } }),
  };
}

/** An old helper or a library may fail on what a changed line has handed it. */
async function byStack({ stack = [] }: Defect, evidence: Evidence): Promise<Location | undefined> {
  const mapped = await Promise.all(stack.slice(0, MAX_FRAMES).map(evidence.map));
  const own = mapped.filter((location) => location !== undefined);
  return own.slice(0, 2).find((location) => isChanged(evidence.sources, location)) ?? own[0];
}

function byAddress({ rule, key, status }: Defect, { changed }: Sources): Location | undefined {
  if (status !== 'new' || !NAMES_ADDRESS.test(rule)) return undefined;
  return findAddress(key, changedLinesOf(changed.filter(({ path }) => !BUILD_FOLDER.test(path))));
}

/** Findings are blamed in the order in which they are asked for, while the run's time lasts. */
export function createBlamer(context: BlameContext): (defect: Defect) => Promise<Blame> {
  const { settings, locate, onStage } = context;
  const queue = new PQueue({ concurrency: FINDINGS_AT_ONCE });
  const deadline = context.repairUntil ?? Date.now() + (context.repair ? REPAIR_RUN_MS : RUN_MS);
  const cures: Cure[] = [];
  let gathered: Promise<Evidence> | undefined;

  async function blame(defect: Defect): Promise<Blame> {
    const { frame, witness, status } = defect;
    const isOpen = status === 'new' && witness !== undefined;
    if (!frame && !isOpen) return {};
    gathered ??= context.readSources().then((sources) => ({ sources, map: createMapper(sources) }));
    const evidence = await gathered;
    const ms = Math.min(FINDING_MS, deadline - Date.now());
    const raisedAt =
      frame && ((ms > 0 ? await byStack(defect, evidence) : undefined) ?? locate?.(frame));

    let proved: Blame | undefined;
    async function investigate(stage: Stage): Promise<void> {
      const notes: Partial<Inquest> = {};
      const limit = context.repair ? REPAIR_PATIENCE * ms : ms;
      proved = await withinTime(
        byExperiment(defect, stage, evidence, settings, raisedAt, notes),
        limit,
        'blame ran out of time',
      );
      const { experiment, collected, culprit } = notes;
      if (!context.repair || !experiment || !collected) return;
      const { seekRepairs } = await import('./repair/search.ts');
      const { sources } = evidence;
      const inquest = { defect, stage, settings, sources, experiment, collected, culprit };
      const proposals = await seekRepairs(inquest, deadline, cures);
      if (proposals) proved = { ...(raisedAt && { location: raisedAt }), ...proved, proposals };
    }
    if (isOpen && ms > 0) await onStage(defect, investigate).catch(() => undefined);
    const location = raisedAt ?? byAddress(defect, evidence.sources);
    return proved ?? (location ? { location } : {});
  }
  return async (defect) => {
    const blamed = await queue.add(() => blame(defect).catch((): Blame => ({})));
    if (!context.repair) return blamed;
    await queue.onIdle();
    const cure = cureFor(defect, cures);
    return cure ? { ...blamed, proposals: withCure(cure, blamed.proposals) } : blamed;
  };
}
