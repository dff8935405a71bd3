import type { GitHub } from './client.ts';
import { headlineOf } from './headline.ts';
import { createOnce, statusOf } from './patience.ts';
import { packRecord, type RunRecord, recordMark } from './run-record.ts';
import type { Standing } from './standing.ts';
import { MAX_COMMENT_BYTES } from './summary.ts';

export const CHECK_NAME = 'Lookgate';

const EXTERNAL_ID = /^lookgate:(\d+)$/;
const HELD_TITLE = 'Blocked in another pull request';

/** A commit, as one pull request's. Two pull requests may share a commit. */
export interface Target {
  pull: number;
  head: string;
}

export interface Check {
  id: number;
  /** It fails for its own pull request's sake. */
  blocks: boolean;
  record?: RunRecord;
}

interface CheckResult {
  conclusion: 'success' | 'failure' | 'neutral';
  output: { title: string; summary: string; text?: string };
  details_url?: string;
}

/** The newest of our checks on a commit, by pull request. */
async function listChecks({ octokit, repo }: GitHub, head: string): Promise<Map<number, Check>> {
  const runs = await octokit.paginate(octokit.rest.checks.listForRef, {
    ...repo,
    ref: head,
    check_name: CHECK_NAME,
    filter: 'all',
    per_page: 100,
  });
  const checks = new Map<number, Check>();
  for (const { id, external_id, conclusion, output } of runs.sort((a, b) => b.id - a.id)) {
    const pull = Number(EXTERNAL_ID.exec(external_id ?? '')?.[1]);
    if (!pull || checks.has(pull)) continue;
    const blocks = conclusion === 'failure' && output.title !== HELD_TITLE;
    checks.set(pull, { id, blocks, record: recordMark.read(output.text ?? '') });
  }
  return checks;
}

export async function findCheck(github: GitHub, target: Target): Promise<Check | undefined> {
  return (await listChecks(github, target.head)).get(target.pull);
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
    external_id: `lookgate:${target.pull}`,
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
  for (const [other, { blocks }] of await listChecks(github, head)) {
    if (other === pull || !blocks) continue;
    const { data } = await github.octokit.rest.pulls.get({ ...github.repo, pull_number: other });
    if (data.state === 'open' && data.head.sha === head) return other;
  }
  return undefined;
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
  const result = { output, details_url: record.runUrl };
  if (!passes) return { ...result, conclusion: 'failure' };
  if (override) return { ...result, conclusion: 'success' };
  // GitHub counts `neutral` as a pass, so it is for the advisory mode alone.
  if (isAdvisory) return { ...result, conclusion: verdict === 'pass' ? 'success' : 'neutral' };

  const twin = await findBlockedTwin(github, target);
  if (twin === undefined) return { ...result, conclusion: 'success' };
  const reason = `This commit is also the head of #${twin}, where it is blocked, and GitHub keeps one check for both. Mend or close that one, then comment \`/lookgate review\` here.`;
  return { ...result, conclusion: 'failure', output: { title: HELD_TITLE, summary: reason, text } };
}
