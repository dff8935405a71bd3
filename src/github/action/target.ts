// Which commit of which pull request an event asks us to gate.

import { z } from 'zod';
import { commitSchema } from '../../change/commit-id.ts';
import { UsageError } from '../../report/errors.ts';
import type { GitHub } from '../client.ts';
import { type GateTarget, mergeGroupEvent, targetOfGroup } from '../target.ts';
import { readRequest } from './fix/request.ts';
import { eventName, readEvent } from './runner.ts';

export interface Target extends GateTarget {
  /** The head may be a stranger's, and this run can give it more than a fork's own run has. */
  isForeign?: boolean;
}

const pullRequestEvent = z.object({
  pull_request: z.object({ number: z.int(), head: z.object({ sha: commitSchema }) }),
});

const workflowRunEvent = z.object({
  repository: z.object({ default_branch: z.string() }),
  workflow_run: z.object({
    event: z.string(),
    head_sha: commitSchema,
    head_branch: z.string().nullable(),
    head_repository: z.object({ full_name: z.string() }).nullable(),
  }),
});

async function ofPullRequest({ octokit, repo }: GitHub): Promise<Target> {
  const { number, head } = readEvent(pullRequestEvent).pull_request;
  // A re-run has its old event, which may name an earlier target branch with a laxer policy.
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: number });
  return { pull: number, head: head.sha, branch: `refs/heads/${data.base.ref}` };
}

function ofMergeGroup(): Target {
  const event = readEvent(mergeGroupEvent);
  const target = targetOfGroup(event);
  if (target) return target;
  throw new Error(`The merge group ${event.merge_group.head_ref} names no pull request`);
}

/** From what GitHub says of the run, since all that the run itself wrote is the fork's claim. */
async function ofWorkflowRun({ octokit, repo }: GitHub): Promise<Target | undefined> {
  const { repository, workflow_run: run } = readEvent(workflowRunEvent);
  const source = run.head_repository?.full_name;
  if (run.event !== 'pull_request' || !source) return undefined;
  const pulls = await octokit.paginate(octokit.rest.pulls.list, {
    ...repo,
    state: 'open',
    head: `${source.split('/')[0]}:${run.head_branch}`,
    per_page: 100,
  });
  const matches = pulls.filter(
    ({ head }) =>
      head.sha === run.head_sha && head.ref === run.head_branch && head.repo?.full_name === source,
  );
  // A check belongs to a commit, so a second pull request to a laxer branch must not decide it.
  const pull = matches.find(({ base }) => base.ref === repository.default_branch) ?? matches[0];
  if (!pull) return undefined;
  const branch = `refs/heads/${pull.base.ref}`;
  return { pull: pull.number, head: run.head_sha, branch, isForeign: true };
}

/** The commit that the command was bound to, whatever the author has pushed since. */
async function ofFixRequest({ octokit, repo }: GitHub): Promise<Target> {
  const { pull, head } = readRequest();
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pull });
  const isForeign = data.head.repo?.full_name !== data.base.repo.full_name;
  return { pull, head, branch: `refs/heads/${data.base.ref}`, isForeign };
}

/** Undefined where no open pull request has the run's commit as its head. */
export async function findTarget(github: GitHub): Promise<Target | undefined> {
  if (process.env.LOOKGATE_REQUEST) return ofFixRequest(github);
  const name = eventName();
  if (name === 'pull_request') return ofPullRequest(github);
  if (name === 'merge_group') return ofMergeGroup();
  if (name === 'workflow_run') return ofWorkflowRun(github);
  throw new UsageError(
    'bad-event',
    `This job runs on pull_request, merge_group and workflow_run, not on ${name}. \`lookgate init\` writes the workflows.`,
  );
}
