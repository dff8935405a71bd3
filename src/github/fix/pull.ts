import { relativeUrl } from '../../output/plain.ts';
import { messageOf } from '../../report/errors.ts';
import type { GitHub } from '../client.ts';
import { createOnce, statusOf } from '../patience.ts';

interface FixPull {
  number: number;
  url: string;
  isNew: boolean;
}

interface Content {
  head: string;
  base: string;
  title: string;
  body: string;
}

export async function findOpen(
  { octokit, repo }: GitHub,
  branch: string,
): Promise<FixPull | undefined> {
  const { data } = await octokit.rest.pulls.list({ ...repo, head: `${repo.owner}:${branch}` });
  const [pull] = data;
  return pull && { number: pull.number, url: pull.html_url, isNew: false };
}

/** Opens the branch's pull request, or brings the open one up to date. */
export async function writeFixPull(github: GitHub, content: Content): Promise<FixPull> {
  const { octokit, repo } = github;
  const { head, title, body } = content;
  const known = await findOpen(github, head);
  if (known) {
    await octokit.rest.pulls.update({ ...repo, pull_number: known.number, title, body });
    return known;
  }
  const exists = async (): Promise<boolean> => (await findOpen(github, head)) !== undefined;
  try {
    await createOnce(github, () => octokit.rest.pulls.create({ ...repo, ...content }), exists);
  } catch (error) {
    // Another job opened it first.
    if (statusOf(error) === 422 && (await exists())) return writeFixPull(github, content);
    throw error;
  }
  const opened = await findOpen(github, head);
  if (!opened) throw new Error('GitHub does not list the pull request that it has just opened');
  return { ...opened, isNew: true };
}

/** Where a person can open the pull request that we may not. */
export function compareUrl({ webUrl }: GitHub, base: string, head: string): string {
  return `${webUrl}/compare/${relativeUrl(base)}...${head}?expand=1`;
}

export function isForbiddenToActions(problem: unknown): boolean {
  return /not permitted to create or approve pull requests/i.test(messageOf(problem));
}
