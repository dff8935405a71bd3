import type { GitHub } from './client.ts';
import { headlineOf } from './headline.ts';
import { createOnce, statusOf } from './patience.ts';
import { packRecord, type RunRecord, recordMark } from './run-record.ts';
import type { Standing } from './standing.ts';
import { MAX_COMMENT_BYTES } from './summary.ts';

export const CHECK_NAME = 'Lookgate';

/** A commit, as one pull request's. Two pull requests may share a commit. */
export interface Target {
  pull: number;
  head: string;
}

interface CheckResult {
  conclusion: 'success' | 'failure' | 'neutral';
  output: { title: string; summary: string; text?: string };
  details_url?: string;
}

const externalId = ({ pull }: Target): string => `lookgate:${pull}`;

export async function findCheck(
  { octokit, repo }: GitHub,
  target: Target,
): Promise<{ id: number; record?: RunRecord } | undefined> {
  const runs = await octokit.paginate(octokit.rest.checks.listForRef, {
    ...repo,
    ref: target.head,
    check_name: CHECK_NAME,
    filter: 'all',
    per_page: 100,
  });
  const [newest] = runs
    .filter(({ external_id }) => external_id === externalId(target))
    .sort((a, b) => b.id - a.id);
  return newest && { id: newest.id, record: recordMark.read(newest.output.text ?? '') };
}

export async function writeCheck(
  github: GitHub,
  target: Target,
  result: CheckResult,
): Promise<void> {
  const { octokit, repo } = github;
  const fields = { ...repo, ...result, status: 'completed' } as const;
  const known = await findCheck(github, target);
  if (known) {
    try {
      await octokit.rest.checks.update({ ...fields, check_run_id: known.id });
      return;
    } catch (error) {
      // Another app made that one. GitHub shows the newest of a name.
      if (statusOf(error) !== 403) throw error;
    }
  }
  const identity = { name: CHECK_NAME, head_sha: target.head, external_id: externalId(target) };
  await createOnce(
    github,
    () => octokit.rest.checks.create({ ...fields, ...identity }),
    async () => (await findCheck(github, target))?.id !== known?.id,
  );
}

/** GitHub counts `neutral` as a pass, so it is for the advisory mode alone. */
function conclusionOf({ passes, verdict, override }: Standing): CheckResult['conclusion'] {
  if (!passes) return 'failure';
  return verdict === 'pass' || override ? 'success' : 'neutral';
}

export function checkResultOf(standing: Standing, summary: string): CheckResult {
  const { record, blocking } = standing;
  return {
    conclusion: conclusionOf(standing),
    output: {
      title: headlineOf(standing).title,
      summary,
      text: packRecord(record, blocking, MAX_COMMENT_BYTES),
    },
    details_url: record.runUrl,
  };
}
