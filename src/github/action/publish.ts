import { info, setFailed, setOutput, summary, warning } from '@actions/core';
import { readReportFolder } from '../../gate/merge.ts';
import { messageOf } from '../../report/errors.ts';
import { connectFromEnvironment } from '../client.ts';
import { type Published, publish } from '../publish.ts';
import { readPlan } from './plan.ts';
import { modeInput, runAddress } from './runner.ts';

async function announce(published: Published): Promise<void> {
  const { outcome, verdict, passes, checkPosted, markdown, problems } = published;
  for (const problem of problems) warning(problem);
  if (outcome === 'stale') {
    info('The pull request has moved on or is closed, so nothing was published.');
    return;
  }
  setOutput('verdict', verdict);
  await summary.addRaw(markdown).write();
  // A red job would stay red after a dismissal has turned the check green.
  if (!checkPosted && !passes) {
    setFailed(`The verdict is ${verdict}, and the check could not be posted. See the job summary.`);
  }
}

export async function publishReport(): Promise<void> {
  const { pull, queue, out: folder } = readPlan();
  const github = connectFromEnvironment();
  const report = await readReportFolder(folder);
  const mode = modeInput();
  const reportUrl = process.env.LOOKGATE_REPORT_URL || undefined;
  const runUrl = runAddress(github);
  try {
    await announce(await publish(github, { report, folder, pull, queue, mode, reportUrl, runUrl }));
  } catch (error) {
    if ((mode ?? report.mode) !== 'advisory') throw error;
    warning(`Publishing failed: ${messageOf(error)}`);
  }
}
