// The steps that make a fix. One runs the project's code and one holds the model's key. Neither has the token.

import { setOutput } from '@actions/core';
import { askForFixes } from '../../../fix/model/ask.ts';
import { fixRound } from '../../../fix/round.ts';
import { withChange } from '../../../gate/change-run.ts';
import { hasModel } from '../../../model/settings.ts';
import { formatText } from '../../../output/text.ts';
import { isAnyOpen, isAnyUntried } from '../../fix/rounds.ts';
import { changeOf, readPlan } from '../plan.ts';
import { makeReport, type Work } from '../reports.ts';
import { logAsText, runnerVariable } from '../runner.ts';
import { isResumed, readRequest } from './request.ts';

/** A comment's run belongs to the default branch, whose caches its releases may unpack. */
function requireHarmlessCache(): void {
  const isOwnScope = process.env.GITHUB_REF?.startsWith('refs/pull/');
  if (isOwnScope || ['read', 'none'].includes(runnerVariable('LOOKGATE_CACHE_MODE'))) return;
  throw new Error(
    "This job may write the default branch's caches, so it ran none of the pull request's code. Set cache-mode: read in the workflow, or run lookgate fix on your own machine.",
  );
}

const runRound: Work = async (change, out) => {
  requireHarmlessCache();
  const resume = isResumed() ? out : undefined;
  const report = await fixRound({ ...change, ids: readRequest().ids, out, resume });
  if (!isAnyOpen(report)) return report;
  // Not as LOOKGATE_MODEL, which would have this job call the model without its key.
  const isNamed = Boolean(process.env.LOOKGATE_LATER_MODEL?.trim());
  const willAsk = isNamed || (await withChange(change, async ({ config }) => hasModel(config)));
  // With no model, asking only closes what is open, which needs no job of its own.
  return willAsk ? report : askForFixes({ ...change, folder: out });
};

export async function prove(): Promise<void> {
  const plan = readPlan();
  // The first round leaves a report that says why it failed. A later one must not replace the fixes so far.
  const report = isResumed()
    ? await runRound(changeOf(plan), plan.out)
    : await makeReport(plan, 'fix', runRound);
  logAsText(formatText(report));
  setOutput('open', isAnyOpen(report));
}

export async function ask(): Promise<void> {
  const plan = readPlan();
  const report = await askForFixes({ ...changeOf(plan), folder: plan.out });
  logAsText(formatText(report));
  setOutput('open', isAnyUntried(report));
}
