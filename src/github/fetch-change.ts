import { resolveCommits } from '../change/commits.ts';
import { tryGit } from '../change/git.ts';
import { fetchCommit, fetchRef } from '../change/remote.ts';
import type { Repository } from '../change/repository.ts';
import { UsageError } from '../report/errors.ts';
import type { GateTarget } from './target.ts';

export const gitCredentialsOf = (token: string): string => btoa(`x-access-token:${token}`);

/** Variables that let git read from the server, so that the token is on no disk or command line. */
export function gitAccess(serverUrl: string, token: string): Record<string, string> {
  const { origin, hostname } = new URL(serverUrl);
  const settings: [string, string][] = [
    // The empty value drops a header that the checkout left, as GitHub refuses two.
    [`http.${origin}/.extraheader`, ''],
    [`http.${origin}/.extraheader`, `Authorization: basic ${gitCredentialsOf(token)}`],
    // A submodule's address is often for SSH, for which there is no key.
    [`url.${origin}/.insteadOf`, `git@${hostname}:`],
  ];
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + index}`] = key;
    variables[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return variables;
}

/** Fetches all that the gate reads. Returns the merge base and the tip of the target branch. */
export async function fetchTarget(
  repository: Repository,
  remote: string,
  { head, branch, queueBase }: GateTarget,
): Promise<{ base: string; policy: string }> {
  const policy = await fetchRef(repository, remote, branch);
  if (!policy) throw new UsageError('no-target', `the target branch ${branch} is gone`);
  await fetchCommit(repository, remote, head);
  if (queueBase) await fetchCommit(repository, remote, queueBase);
  const { base } = await resolveCommits(repository, { base: queueBase ?? policy, head });
  return { base, policy };
}

export async function usesLfs(cwd: string, commits: string[]): Promise<boolean> {
  const search = ['grep', '--quiet', 'filter=lfs', ...commits, '--', ':(glob)**/.gitattributes'];
  return (await tryGit(search, { cwd })).ok;
}
