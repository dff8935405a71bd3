// A fix: rounds of proof in the sandbox, and between them the model, on the host.

import { join } from 'node:path';
import { askForFixes, MAX_MODEL_ATTEMPTS } from '../../fix/model/ask.ts';
import { withChange } from '../../gate/change-run.ts';
import { openReportFolder, writePictures } from '../../gate/report-folder.ts';
import { readConversation } from '../../github/conversation.ts';
import { staleReply } from '../../github/fix/deliver.ts';
import { publishFix, reportFixFailure } from '../../github/fix/publish.ts';
import { findReply, writeReply } from '../../github/fix/reply.ts';
import type { FixRequest } from '../../github/fix/request.ts';
import { failureOf, isAnyOpen, isAnyUntried, markCutShort } from '../../github/fix/rounds.ts';
import { prepareReportFolder, writeReportFolder } from '../../output/folder.ts';
import { UsageError } from '../../report/errors.ts';
import type { StoredReport } from '../store/store.ts';
import { fetchAttachments } from './attachments.ts';
import type { Context } from './context.ts';
import { type Fetched, fetchChange } from './fetch.ts';
import { withFolder, withoutPaths } from './folders.ts';
import { keepReport } from './keep.ts';
import { restrictModel } from './model.ts';
import { isLasting } from './outage.ts';
import { readTarget } from './pulls.ts';
import { runInSandbox } from './sandboxed.ts';
import { digestOf } from './work.ts';

/** Leaves in `out` the last round that ended, which is untrusted. */
async function takeRounds(
  context: Context,
  { pull, ids }: FixRequest,
  change: Fetched,
  out: string,
): Promise<void> {
  const { cwd: repository, ...commits } = change;
  const task = { kind: 'fix', commits, ids } as const;
  for (let round = 0; ; round++) {
    const failure = await runInSandbox(context, { task, pull, repository, out });
    if (failure && round === 0) throw new UsageError('no-round', failure);
    const { report } = await openReportFolder(out);
    if (!report.fix) throw new UsageError('no-round', failureOf(report) ?? 'It left no result.');
    if (failure) {
      // The fixes that are proved by now are still offered.
      if (markCutShort(report, failure)) await writeReportFolder(out, report);
      return;
    }
    if (!isAnyOpen(report) || round === MAX_MODEL_ATTEMPTS) return;
    const asked = await askForFixes({ ...change, folder: out, restrict: restrictModel(context) });
    context.signal.throwIfAborted();
    if (!isAnyUntried(asked)) return;
  }
}

/** Stores the round's report as we write it, with no file of the sandbox's but its pictures. */
async function keepRound(
  context: Context,
  round: string,
  out: string,
): Promise<StoredReport | undefined> {
  const opened = await openReportFolder(round);
  await prepareReportFolder(out);
  await writePictures(out, opened);
  await writeReportFolder(out, opened.report);
  return keepReport(context, `fix-${digestOf(context.jobId)}`, out);
}

/** Returns the outcome, or nothing where the request has its answer already. */
export async function runFix(context: Context, request: FixRequest): Promise<string | undefined> {
  const github = context.connect('publish');
  const known = findReply(await readConversation(github, request.pull), request);
  if (known && known.outcome !== 'failed') return undefined;
  const target = await readTarget(github, request.pull);
  if (target?.head !== request.head) {
    const reply = staleReply(request);
    await writeReply(github, request, reply, reply.paragraphs.join('\n\n'));
    return reply.outcome;
  }
  return withFolder(context, async (folder) => {
    try {
      const change = await fetchChange(context, target, folder);
      const config = await withChange(change, async (run) => {
        await fetchAttachments(context, run.change);
        return run.config;
      });
      const round = join(folder, 'round');
      await takeRounds(context, request, change, round);
      const stored = await keepRound(context, round, join(folder, 'report'));
      const { outcome, problems } = await publishFix(github, {
        request,
        folder: round,
        repository: change.cwd,
        config,
        links: stored?.links ?? {},
        runUrl: stored?.reportUrl,
      });
      for (const problem of problems) context.log.warn(problem);
      return outcome;
    } catch (error) {
      if (!isLasting(error)) throw error;
      await reportFixFailure(github, request, withoutPaths(context, error.message));
      return 'failed';
    }
  });
}
