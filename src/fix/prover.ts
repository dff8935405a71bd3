// Proves sets of proposals, each in a work tree of its own.

import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { amendTree } from '../change/amend.ts';
import { appConfigsOf, type Config } from '../config/schema.ts';
import type { ChangeRun } from '../gate/change-run.ts';
import { checkRun } from '../gate/check.ts';
import { messageOf } from '../report/errors.ts';
import type { Edit, Finding, Outcome, Report, Verdict } from '../report/schema.ts';
import { verdictOf } from '../report/verdict.ts';
import { decode } from '../review/lines.ts';
import { type Candidate, editFiles, editsOf, pathsOf } from './candidates.ts';
import { combineEdits } from './combine.ts';
import { isByModel } from './gate.ts';
import { refuseLosses } from './intent/content.ts';
import { judgeFix, type Refusal } from './judge.ts';
import { createVerifier } from './verify.ts';

const MAX_PARALLEL_GATES = 3;

export interface Proof {
  candidates: Candidate[];
  /** The head with their edits. */
  tree: string;
  /** The gate's report folder for that tree. */
  folder: string;
  verdict: Verdict;
  /** The ids of the head's findings that are gone. */
  ended: string[];
}

/** Never throws: what goes wrong with one set is a reason to refuse that set. */
export type Prover = (candidates: Candidate[]) => Promise<Proof | Refusal>;

export interface ProverOptions {
  /** Its `out` holds `head`, with the inventory. */
  run: ChangeRun;
  head: Report;
  /** A folder for the proofs' reports. */
  scratch: string;
  /** The findings whose places are to be photographed. */
  pictured?: Finding[];
  deadline?: number;
}

/** Apps with a backend would share its database or its port. */
function parallelGates(config: Config): number {
  const sharesState = appConfigsOf(config).some((app) => app.start ?? app.services ?? app.env);
  if (sharesState || config.steps.length > 0) return 1;
  return Math.min(MAX_PARALLEL_GATES, availableParallelism());
}

async function disjoint({ change }: ChangeRun, edits: Edit[]): Promise<Edit[]> {
  const files = await change.readFiles('head', pathsOf(edits));
  return [...files].flatMap(([path, bytes]) =>
    combineEdits(
      decode(bytes),
      edits.filter((edit) => edit.path === path),
    ),
  );
}

function once<T>(made: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  if (!made.has(key)) made.set(key, make());
  return made.get(key) as Promise<T>;
}

export function createProver(options: ProverOptions): Prover {
  const { run, head, scratch, pictured = [], deadline } = options;
  const { change, config } = run;
  const queue = new PQueue({ concurrency: parallelGates(config) });
  const verify = createVerifier(run, deadline);
  const reports = new Map<string, Promise<Report>>();
  const verdicts = new Map<string, Promise<string | undefined>>();
  const photograph = pictured.flatMap(({ views }) => views);
  const ownSteps = config.steps.map(({ id }) => id);

  async function gate(tree: string, out: string, withModel: boolean): Promise<Report> {
    const fixed = await change.withHead(tree);
    try {
      const settings = { out, inventory: true, photograph, withoutModel: !withModel };
      return await checkRun({ ...run, ...settings, change: fixed, onProgress: undefined });
    } finally {
      await fixed.close();
    }
  }

  /** A model's review costs money and varies, so it is repeated only to prove a fix of its own findings. */
  function withOldReview({ findings, coverage }: Report): Outcome {
    return {
      coverage,
      findings: [...findings, ...head.findings.filter((one) => isByModel(one, run))],
    };
  }

  async function prove(candidates: Candidate[]): Promise<Proof | Refusal> {
    const edits = await disjoint(run, editsOf(candidates));
    const tree = await amendTree(change.store, change.headObject, await editFiles(change, edits));
    const targets = candidates.map(({ finding }) => finding);
    const withModel = targets.some((finding) => isByModel(finding, run));
    const folder = join(scratch, withModel ? `${tree}-reviewed` : tree);
    const report = await once(
      reports,
      folder,
      () => queue.add(() => gate(tree, folder, withModel)) as Promise<Report>,
    );
    const fixed = withModel ? report : withOldReview(report);
    const judged = judgeFix({ head, fixed, targets, edits, ownSteps });
    if ('reason' in judged) return judged;
    const reason =
      (await refuseLosses(run.out, folder)) ?? (await once(verdicts, tree, () => verify(tree)));
    if (reason) return { reason };
    return { candidates, tree, folder, verdict: verdictOf(fixed, config.failOn), ...judged };
  }

  return (candidates) =>
    prove(candidates).catch((error) => ({ reason: `Its proof failed: ${messageOf(error)}` }));
}
