// The gate, with proved fixes of a few lines on its findings.

import { join } from 'node:path';
import { type ChangeRun, withChange } from '../gate/change-run.ts';
import { type CheckOptions, checkRun } from '../gate/check.ts';
import { writeReportFolder } from '../output/folder.ts';
import { messageOf } from '../report/errors.ts';
import type { Coverage, Finding, Proposal, Report } from '../report/schema.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { ownProposals, screen, sizeOf } from './candidates.ts';
import { checkHead } from './gate.ts';
import { isFixable } from './outcomes.ts';
import { createProver } from './prover.ts';

/** No proof starts later than this after the gate. */
const BUDGET_MS = 120_000;
/** Of that, the search leaves this much to the proofs. */
const PROOFS_MS = 40_000;
/** Removed and added together. */
const MAX_LINES = 12;
const MAX_PROOFS_OF_A_FINDING = 2;

function isSmall({ edits }: Proposal): boolean {
  return edits.length === 1 && sizeOf(edits) <= MAX_LINES;
}

function mayBeRepaired(finding: Finding, { posters = [] }: Report): boolean {
  const { id, status, location, views, edits } = finding;
  if (status !== 'new' || !isFixable(finding)) return false;
  const isOnPoster = posters.some(({ findings }) => findings.includes(id));
  return edits.length > 0 || isOnPoster || (views.length > 0 && location !== undefined);
}

/** The findings for which a fix is sought once the gate has ended. */
export function findRepairable(report: Report): Finding[] {
  return report.findings.filter((finding) => mayBeRepaired(finding, report));
}

/** The coverage of a report that gets no suggestions, or not all. */
export function notSuggested(cause: string): Coverage {
  const reason = `no fix could be tried: ${cause}`;
  return { kind: 'step', subject: 'suggest', state: 'skipped', reason };
}

/** Each is proved alone, since a person may take any one of them. */
async function addSuggestions(gate: ChangeRun, wanted: Finding[], scratch: string): Promise<void> {
  const deadline = Date.now() + BUDGET_MS;
  // The search has a run of its own, so that nothing in it can touch the verdict.
  const change = await gate.change.withHead(gate.change.headObject);
  const run = { ...gate, out: join(scratch, 'head'), onProgress: undefined };
  const search = { ...run, change, repairUntil: deadline - PROOFS_MS };
  const head = await checkHead(search, false).finally(() => change.close());
  const prove = createProver({ run, head, scratch, deadline });

  for (const [done, shown] of wanted.entries()) {
    gate.onProgress?.({ step: 'fix', done, total: wanted.length });
    const finding = head.findings.find(({ id }) => id === shown.id);
    if (!finding) continue;
    for (const proposal of ownProposals(finding)
      .filter(isSmall)
      .slice(0, MAX_PROOFS_OF_A_FINDING)) {
      if (Date.now() > deadline) return;
      const candidate = { finding, proposal };
      if ((await screen(run, candidate)) || 'reason' in (await prove([candidate]))) continue;
      shown.edits = proposal.edits;
      shown.remedy = { by: proposal.by, summary: proposal.summary, isProved: true };
      break;
    }
  }
}

/** As `check`, whose report is on disk before any fix is tried. It asks no model for one. */
export function checkAndSuggest(options: CheckOptions = {}): Promise<Report> {
  return withChange(options, async (run) => {
    const report = await checkRun(run, options);
    const wanted = findRepairable(report);
    if (wanted.length === 0) return report;
    const start = performance.now();
    const scratch = await createScratch();
    let state: 'done' | 'failed' = 'done';
    try {
      await addSuggestions(run, wanted, scratch.dir);
    } catch (error) {
      state = 'failed';
      report.coverage.push(notSuggested(messageOf(error)));
    } finally {
      await scratch.remove();
    }
    report.trace.push({ step: 'suggest', state, ms: Math.round(performance.now() - start) });
    await writeReportFolder(run.out, report);
    return report;
  });
}
