// The step that pushes a fix. The rounds' folder is only data to it.

import { info, setFailed, setOutput, warning } from '@actions/core';
import { withChange } from '../../../gate/change-run.ts';
import { readReportFolder } from '../../../gate/merge.ts';
import { writeReportFolder } from '../../../output/folder.ts';
import { messageOf } from '../../../report/errors.ts';
import { connectFromEnvironment } from '../../client.ts';
import { publishFix } from '../../fix/publish.ts';
import { failureOf, markCutShort } from '../../fix/rounds.ts';
import { changeOf, readPlan } from '../plan.ts';
import { runAddress } from '../runner.ts';
import { answerFailure } from './failure.ts';
import { isResumed, readRequest } from './request.ts';

const NO_ROUND = 'The job that proves fixes crashed, timed out or was cancelled.';
const CUT_SHORT = 'A later job crashed, timed out or was cancelled before a fix was proved.';

/** Throws why there is nothing to publish, and marks the findings that the rounds left half done. */
async function closeRounds(folder: string): Promise<void> {
  if (!isResumed()) throw new Error(NO_ROUND);
  const report = await readReportFolder(folder);
  if (!report.fix) throw new Error(failureOf(report) ?? NO_ROUND);
  if (markCutShort(report, CUT_SHORT)) await writeReportFolder(folder, report);
}

export async function push(): Promise<void> {
  const plan = readPlan();
  const folder = plan.out;
  const github = connectFromEnvironment();
  try {
    await closeRounds(folder);
    const config = await withChange(changeOf(plan), async (run) => run.config);
    const { outcome, url, problems } = await publishFix(github, {
      request: readRequest(),
      folder,
      repository: process.cwd(),
      config,
      runUrl: runAddress(github),
    });
    for (const problem of problems) warning(problem);
    info(`The fix's outcome: ${outcome}${url ? ` (${url})` : ''}`);
  } catch (error) {
    await answerFailure(messageOf(error));
    setFailed(messageOf(error));
  }
  setOutput('answered', true);
}
