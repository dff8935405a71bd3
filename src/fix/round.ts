// One round of a fix. It runs the project's code, needs no secret and writes no ref.

import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { patchBetween } from '../change/amend.ts';
import type { ChangeRun, ChangeRunOptions } from '../gate/change-run.ts';
import { claimPatch, PATCH_NAME, writeReportFolder } from '../output/folder.ts';
import type { Finding, FixOutcome, Report } from '../report/schema.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { type Candidate, ownProposals, screen } from './candidates.ts';
import { chooseKnown } from './choose.ts';
import { canReachModel, checkHead, withReapedChange } from './gate.ts';
import { conclude, isFixable, openOutcome } from './outcomes.ts';
import { addFixPictures } from './pictures.ts';
import { createProver, type Proof, type Prover } from './prover.ts';
import { resumeFrom } from './resume.ts';
import { extend, settle, type Trial } from './settle.ts';

export interface FixOptions extends ChangeRunOptions {
  /** Findings, each by its id or the start of it. Default: every new finding. */
  ids?: string[];
  /** The new branch. Default: `lookgate-fix-` and the start of the head's id. */
  branch?: string;
}

/** The rounds of one process, which share what they have proved. */
export interface Rounds {
  /** Proves the proposals that `report` holds, and writes it to `out` with the results. */
  play(report: Report): Promise<{ report: Report; proof?: Proof }>;
}

interface Entry {
  finding: Finding;
  outcome: FixOutcome;
}

function entriesOf({ findings, fix }: Report, chosen: Finding[]): Entry[] {
  if (!fix) return chosen.map((finding) => ({ finding, outcome: openOutcome(finding) }));
  return fix.outcomes.flatMap((outcome) => {
    const finding = findings.find(({ id }) => id === outcome.id);
    return finding ? { finding, outcome: structuredClone(outcome) } : [];
  });
}

/** Findings that nobody asked about, and that the fix ends too. */
function bystanders({ findings }: Report, entries: Entry[], proof?: Proof): Entry[] {
  const asked = entries.map(({ finding }) => finding.id);
  return findings
    .filter((finding) => isFixable(finding) && !asked.includes(finding.id))
    .filter(({ id }) => proof?.ended.includes(id))
    .map((finding) => ({ finding, outcome: openOutcome(finding) }));
}

async function writePatch({ change, out }: ChangeRun, proof?: Proof): Promise<void> {
  const path = join(out, PATCH_NAME);
  await rm(path, { force: true });
  if (proof) await writeFile(path, await patchBetween(change.store, change.headObject, proof.tree));
}

async function proveEntries(
  run: ChangeRun,
  prove: Prover,
  entries: Entry[],
  report: Report,
): Promise<Proof | undefined> {
  const onRefused: Trial['onRefused'] = ({ finding, proposal }, refusal) => {
    const reason = refusal.reason.replace(/^it\b/, 'It');
    entries
      .find((entry) => entry.finding === finding)
      ?.outcome.refused.push({ ...proposal, reason });
  };
  async function admit(proposalsOf: (entry: Entry) => (Candidate['proposal'] | undefined)[]) {
    const admitted: Candidate[] = [];
    for (const entry of entries.filter(({ finding }) => isFixable(finding))) {
      for (const proposal of proposalsOf(entry).filter((one) => one !== undefined)) {
        const candidate = { finding: entry.finding, proposal };
        const reason = await screen(run, candidate);
        if (reason) onRefused(candidate, { reason });
        else admitted.push(candidate);
      }
    }
    return admitted;
  }

  const trial = { change: run.change, prove, onRefused };
  // An earlier round's folder only claims that its fixes are proved.
  const start = await extend(trial, undefined, await admit(({ outcome }) => [outcome.fix]));
  const fresh = await admit(({ finding, outcome }) =>
    report.fix ? [outcome.untried] : ownProposals(finding),
  );
  run.onProgress?.({ step: 'fix', done: 0, total: fresh.length });
  // What is proved so far is on disk, should the process be killed.
  const proof = await settle(trial, start, fresh, (gained) => finish(run, report, entries, gained));
  run.onProgress?.({ step: 'fix', done: fresh.length, total: fresh.length });
  return proof;
}

async function finish(
  run: ChangeRun,
  head: Report,
  entries: Entry[],
  proof?: Proof,
): Promise<Report> {
  const outcomes: FixOutcome[] = [];
  for (const { finding, outcome: earlier } of [...entries, ...bystanders(head, entries, proof)]) {
    const outcome = conclude(earlier, finding, proof);
    if (proof && outcome.state === 'fixed') {
      const folders = { head: run.out, fixed: proof.folder, out: run.out };
      // A proved fix is not given up for want of a picture.
      Object.assign(outcome, await addFixPictures(finding, folders).catch(() => ({})));
    }
    outcomes.push(outcome);
  }
  const verdict = proof?.verdict ?? head.verdict;
  const report = { ...head, fix: { outcomes, verdict, ...(proof && { patch: PATCH_NAME }) } };
  await writeReportFolder(run.out, report);
  await writePatch(run, proof);
  return report;
}

/** `head` is the gate's report in `run.out`, or that of an earlier round. */
export async function withRounds<T>(
  run: ChangeRun,
  head: Report,
  chosen: Finding[],
  work: (rounds: Rounds) => Promise<T>,
): Promise<T> {
  await claimPatch(run.out);
  const scratch = await createScratch();
  const pictured = chosen.filter(isFixable);
  const prove = createProver({ run, head, scratch: scratch.dir, pictured });
  async function play(report: Report): ReturnType<Rounds['play']> {
    const entries = entriesOf({ ...head, fix: report.fix }, chosen);
    const proof = await proveEntries(run, prove, entries, report);
    return { report: await finish(run, report, entries, proof), proof };
  }
  try {
    return await work({ play });
  } finally {
    await scratch.remove();
  }
}

/**
 * Runs the gate and proves its own repairs. With `resume`, the untrusted folder of an earlier
 * round, it proves the model's proposals in that. Ids are whole, and unknown ones are passed over.
 */
export function fixRound(options: FixOptions & { resume?: string }): Promise<Report> {
  const { resume, cwd = process.cwd(), ids } = options;
  return withReapedChange(options, async (run) => {
    const head = resume
      ? await resumeFrom(resolve(cwd, resume), run)
      : await checkHead(run, canReachModel(run));
    const chosen = chooseKnown(head.findings, head.fix?.outcomes.map(({ id }) => id) ?? ids);
    return withRounds(run, head, chosen, async ({ play }) => (await play(head)).report);
  });
}
