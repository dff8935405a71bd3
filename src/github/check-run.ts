import { needsApproval } from './approval.ts';
import { externalIdOf, pullOfCheck, type RunTag, tagOfCheck } from './check-identity.ts';
import type { GitHub } from './client.ts';
import { createOnce, statusOf } from './patience.ts';
import { packRecord, type RunRecord, recordMark } from './run-record.ts';
import type { Standing } from './standing.ts';
import { headlineOf } from './text/headline.ts';
import { MAX_COMMENT_BYTES } from './text/summary.ts';

export const CHECK_NAME = 'Lookgate';

const HELD_TITLE = 'Blocked in another pull request';

/** A commit, as one pull request's. Two pull requests may share a commit. */
export interface Target {
  pull: number;
  head: string;
}

export interface Check {
  id: number;
  pull: number;
  tag?: RunTag;
  url: string;
  startedAt: number;
  /** Its conclusion, or its status until it has one. */
  state: string;
  /** It fails for its own pull request's sake. */
  blocks: boolean;
  record?: RunRecord;
}

interface Button {
  label: string;
  description: string;
  /** The command that it stands for. */
  identifier: string;
}

interface CheckResult {
  conclusion: 'success' | 'failure' | 'neutral' | 'cancelled';
  actions?: Button[];
  output: { title: string; summary: string; text?: string };
  details_url?: string;
}

export const isPending = ({ state }: Check): boolean =>
  state === 'queued' || state === 'in_progress';

/** Our checks on a commit, the newest first. */
export async function listChecks({ octokit, repo, appId }: GitHub, head: string): Promise<Check[]> {
  const runs = await octokit.paginate(octokit.rest.checks.listForRef, {
    ...repo,
    ref: head,
    check_name: CHECK_NAME,
    filter: 'all',
    per_page: 100,
  });
  const newestFirst = runs.sort((a, b) => b.id - a.id);
  return newestFirst.flatMap((run) => {
    const { id, conclusion, output } = run;
    const pull = pullOfCheck(run.external_id ?? '');
    if (!pull || (appId !== undefined && run.app?.id !== appId)) return [];
    return {
      id,
      pull,
      tag: tagOfCheck(run.external_id ?? ''),
      url: run.html_url ?? '',
      startedAt: Date.parse(run.started_at ?? ''),
      state: conclusion ?? run.status,
      blocks: conclusion === 'failure' && output.title !== HELD_TITLE,
      record: recordMark.read(output.text ?? ''),
    };
  });
}

export async function findCheck(github: GitHub, target: Target): Promise<Check | undefined> {
  return (await listChecks(github, target.head)).find(({ pull }) => pull === target.pull);
}

/**
 * Updates the check with this id, or else makes a new one. Each run makes its own, because GitHub
 * may hide the checks of a workflow's earlier attempt.
 */
export async function writeCheck(
  github: GitHub,
  target: Target,
  result: CheckResult,
  id?: number,
): Promise<void> {
  const { octokit, repo } = github;
  const fields = { ...repo, ...result, status: 'completed' } as const;
  if (id !== undefined) {
    try {
      await octokit.rest.checks.update({ ...fields, check_run_id: id });
      return;
    } catch (error) {
      // Another app made that one. GitHub shows the newest of a name.
      if (statusOf(error) !== 403) throw error;
    }
  }
  const known = await findCheck(github, target);
  const identity = {
    name: CHECK_NAME,
    head_sha: target.head,
    external_id: externalIdOf(target.pull),
  };
  await createOnce(
    github,
    () => octokit.rest.checks.create({ ...fields, ...identity }),
    async () => (await findCheck(github, target))?.id !== known?.id,
  );
}

/** A required check goes by commit, so a pass in one pull request would unblock the other. */
async function findBlockedTwin(
  github: GitHub,
  { pull, head }: Target,
): Promise<number | undefined> {
  const checks = await listChecks(github, head);
  for (const other of new Set(checks.map((check) => check.pull))) {
    const result = checks.find((check) => check.pull === other && !isPending(check));
    if (other === pull || !result?.blocks) continue;
    const { data } = await github.octokit.rest.pulls.get({ ...github.repo, pull_number: other });
    if (data.state === 'open' && data.head.sha === head) return other;
  }
  return undefined;
}

export function buttonsOf({ blocking, warnings, fixedPull }: Standing): Button[] {
  const open = [...blocking, ...warnings];
  const buttons: Button[] = [];
  if (!fixedPull && !open.every(needsApproval)) {
    buttons.push({
      identifier: 'fix',
      label: 'Fix',
      description: 'Offer fixes that pass the gate',
    });
  }
  if (open.some(needsApproval)) {
    const description = 'Accept the changes that await approval';
    buttons.push({ identifier: 'approve', label: 'Approve', description });
  }
  return buttons;
}

export async function decideCheck(
  github: GitHub,
  target: Target,
  standing: Standing,
  summary: string,
): Promise<CheckResult> {
  const { record, blocking, passes, verdict, override, isAdvisory } = standing;
  const text = packRecord(record, blocking, MAX_COMMENT_BYTES);
  const output = { title: headlineOf(standing).title, summary, text };
  const result = { output, details_url: record.runUrl ?? record.reportUrl };
  if (!passes) return { ...result, conclusion: 'failure' };
  if (override) return { ...result, conclusion: 'success' };
  // GitHub counts `neutral` as a pass, so it is for the advisory mode alone.
  if (isAdvisory) return { ...result, conclusion: verdict === 'pass' ? 'success' : 'neutral' };

  const twin = await findBlockedTwin(github, target);
  if (twin === undefined) return { ...result, conclusion: 'success' };
  const reason = `This commit is also the head of #${twin}, where it is blocked, and GitHub keeps one check for both. Mend or close that one, then comment \`/lookgate review\` here.`;
  return { ...result, conclusion: 'failure', output: { title: HELD_TITLE, summary: reason, text } };
}
