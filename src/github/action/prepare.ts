// The one step before publishing that holds the token. After it, git needs no network.

import { resolve } from 'node:path';
import { info, setOutput, setSecret } from '@actions/core';
import { tryGit } from '../../change/git.ts';
import { findRemote } from '../../change/remote.ts';
import { findRepositoryRoot, openRepository } from '../../change/repository.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { connectFromEnvironment } from '../client.ts';
import { fetchTarget, gitAccess, gitCredentialsOf } from '../fetch-change.ts';
import { fetchAttachments } from './attachments.ts';
import type { FetchedChange, Plan } from './plan.ts';
import { ownFolder, runnerVariable } from './runner.ts';
import { findTarget, type Target } from './target.ts';

/** Through this process's environment, so that the token is never on disk. */
function authorizeGit(): void {
  const token = runnerVariable('GITHUB_TOKEN');
  setSecret(gitCredentialsOf(token));
  Object.assign(process.env, gitAccess(runnerVariable('GITHUB_SERVER_URL'), token));
}

/** By content, so that a renamed workflow does not let every pull request set its own policy. */
async function lacksOurWorkflow(root: string, commit: string): Promise<boolean> {
  const search = ['grep', '--quiet', '--ignore-case', 'lookgate', commit];
  const { ok, stderr } = await tryGit([...search, '--', '.github/workflows'], { cwd: root });
  if (!ok && stderr) throw new Error(`git grep failed: ${stderr}`);
  return !ok;
}

async function fetchChange(target: Target): Promise<FetchedChange> {
  const repository = await openRepository(process.cwd());
  const remote = (await findRemote(repository)) ?? 'origin';
  const { base, policy } = await fetchTarget(repository, remote, target);
  // A check belongs to a commit, so a fork must not earn one by its own policy on an old branch.
  const installing = !target.isForeign && (await lacksOurWorkflow(repository.root, policy));
  return { base, policy, installing };
}

export async function prepare(): Promise<void> {
  const target = await findTarget(connectFromEnvironment());
  if (!target) {
    info('No open pull request has this commit as its head, so there is nothing to gate.');
    return;
  }
  if (!(await findRepositoryRoot(process.cwd()))) {
    throw new UsageError('no-checkout', 'The workspace is empty. Run actions/checkout first.');
  }
  authorizeGit();
  // The job goes on, so that the pull request gets a check that says why it is red.
  const change = await fetchChange(target).catch((error) => ({ problem: messageOf(error) }));
  const runsProject = ['render', 'prove'].includes(process.env.LOOKGATE_JOB ?? '');
  const willRender = runsProject && !('problem' in change);
  const plan: Plan = {
    pull: target.pull,
    head: target.head,
    queue: target.queueBase !== undefined,
    out: resolve(process.env.LOOKGATE_OUT || ownFolder('report')),
    change,
    missing: willRender ? await fetchAttachments(change, target.head) : [],
  };
  setOutput('plan', plan);
  setOutput('out', plan.out);
}
