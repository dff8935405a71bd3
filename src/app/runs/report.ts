// From a fetched change to its judged report.

import { join } from 'node:path';
import { type ChangeRun, withChange } from '../../gate/change-run.ts';
import { checkRun } from '../../gate/check.ts';
import { runsCode } from '../../gate/runs-code.ts';
import { mergeParts, writeReport } from '../../github/parts.ts';
import { hasModel } from '../../model/settings.ts';
import { assembleReport } from '../../report/assemble.ts';
import type { Coverage, Report } from '../../report/schema.ts';
import { fetchAttachments } from './attachments.ts';
import type { Context } from './context.ts';
import { settleCutShort } from './cut-short.ts';
import type { Fetched } from './fetch.ts';
import { NO_COMMAND, restrictModel } from './model.ts';
import { runInSandbox } from './sandboxed.ts';

interface Reporting {
  change: Fetched;
  pull: number;
  folder: string;
  /** Gets the report, which only the host writes. */
  out: string;
  onReview(review: Report): Promise<void>;
}

function withNotes(report: Report, notes: Coverage[]): Report {
  return assembleReport([report, { findings: [], coverage: notes }], report);
}

function notesOn({ config, target }: ChangeRun): Coverage[] {
  if (!target?.config.model?.command || hasModel(config)) return [];
  return [{ kind: 'step', subject: 'model.command', state: 'skipped', reason: NO_COMMAND }];
}

async function reportInParts(
  context: Context,
  run: ChangeRun,
  reporting: Reporting,
): Promise<Report> {
  const { change, pull, folder, out } = reporting;
  const { cwd: repository, ...commits } = change;
  const missing = await fetchAttachments(context, run.change);
  const task = { kind: 'gate', commits } as const;
  const rendering = runInSandbox(context, { task, pull, repository, out: join(folder, 'render') });
  const reviewing = checkRun({ ...run, out: join(folder, 'review') }, { only: ['review'] }).then(
    async (review) => {
      await reporting.onReview(review);
      return review;
    },
  );
  // Neither may still be writing when the folder is removed.
  await Promise.allSettled([rendering, reviewing]);
  const [failure, review] = await Promise.all([rendering, reviewing]);

  await writeReport(join(folder, 'review'), withNotes(review, [...missing, ...notesOn(run)]));
  if (failure) await settleCutShort(join(folder, 'render'), commits, failure);
  return mergeParts(folder, change, out);
}

/** Throws a UsageError where the target's policy is invalid. */
export function makeReport(context: Context, reporting: Reporting): Promise<Report> {
  const { change, out } = reporting;
  return withChange({ ...change, out, restrict: restrictModel(context) }, async (run) => {
    if (await runsCode(run)) return reportInParts(context, run, reporting);
    // All parts, since those that have nothing to run still say why.
    const report = await checkRun(run);
    const notes = notesOn(run);
    return notes.length > 0 ? writeReport(out, withNotes(report, notes)) : report;
  });
}
