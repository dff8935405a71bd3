import { checkBody } from './comments.ts';
import { changedFiles } from './diff.ts';
import { found, invalid, Refusal, Violation } from './errors.ts';
import { lines } from './git.ts';
import { ACTIONS, repositoryJson, timestamp, userJson, webUrl } from './state.ts';

export const findPull = (state, number) => found(state.pulls[number - 1]);

export const branchTip = (state, branch, fork) =>
  fork ? state.forkBranches.get(branch) : state.git.resolve(`refs/heads/${branch}`);

export const pullFiles = (state, pull, head = pull.headSha) =>
  changedFiles(state.git, `${pull.baseSha}...${head}`);

export const pullCommits = (state, pull) =>
  lines(state.git.run(['rev-list', '--reverse', `${pull.baseSha}..${pull.headSha}`]));

/** GitHub leaves out pull requests that were closed without a merge. */
export const associatedPulls = (state, sha) =>
  state.pulls
    .filter((pull) => pull.state !== 'CLOSED')
    .filter(
      (pull) =>
        pullCommits(state, pull).includes(sha) ||
        (pull.state === 'MERGED' && pull.mergeSha === sha),
    );

/** Brings open pull requests and their refs up to date with their branches. */
export function syncPulls(state) {
  const tips = new Map(state.git.refs('refs/heads/').map(({ ref, sha }) => [ref, sha]));
  const tipOf = (branch) => tips.get(`refs/heads/${branch}`);
  for (const pull of state.pulls.filter((each) => each.state === 'OPEN')) {
    const headSha = pull.fork ? state.forkBranches.get(pull.branch) : tipOf(pull.branch);
    if (!headSha) {
      closePull(state, pull, 'CLOSED');
      continue;
    }
    const baseSha = tipOf(pull.base) ?? pull.baseSha;
    if (headSha === pull.headSha && baseSha === pull.baseSha) continue;
    const mergeSha = state.git.merge(baseSha, headSha, `Merge ${headSha} into ${baseSha}`);
    Object.assign(pull, { headSha, baseSha, mergeSha, updatedAt: timestamp() });
    state.git.setRef(`refs/pull/${pull.number}/head`, headSha);
    state.git.setRef(`refs/pull/${pull.number}/merge`, mergeSha);
  }
}

export function openPull(state, { branch, base = 'main', fork = false, user, title, body = null }) {
  if (!branchTip(state, branch, fork)) throw new Error(`Push ${branch} first (fork: ${fork})`);
  const number = state.pulls.length + 1;
  state.pulls.push({
    id: state.nextId(),
    number,
    state: 'OPEN',
    title: title ?? `Change ${branch}`,
    body,
    branch,
    base,
    fork,
    user: user ?? (fork ? 'stranger' : 'writer'),
    createdAt: timestamp(),
  });
  syncPulls(state);
  return number;
}

export function closePull(state, pull, outcome) {
  Object.assign(pull, { state: outcome, closedAt: timestamp() });
  state.git.setRef(`refs/pull/${pull.number}/merge`, null);
}

function branchJson(state, fullName, ref, sha) {
  const repo = repositoryJson(state, fullName);
  return { label: `${repo.owner.login}:${ref}`, ref, sha, repo, user: repo.owner };
}

export function pullJson(state, pull) {
  return {
    id: pull.id,
    node_id: `PR_${pull.id}`,
    number: pull.number,
    state: pull.state === 'OPEN' ? 'open' : 'closed',
    title: pull.title,
    body: pull.body,
    draft: false,
    user: userJson(pull.user),
    html_url: webUrl(state, `pull/${pull.number}`),
    head: branchJson(state, pull.fork ? state.forkName : state.name, pull.branch, pull.headSha),
    base: branchJson(state, state.name, pull.base, pull.baseSha),
    merged: pull.state === 'MERGED',
    merged_at: pull.state === 'MERGED' ? pull.closedAt : null,
    merge_commit_sha: pull.mergeSha ?? null,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt ?? null,
  };
}

function listPulls({ state, query }) {
  const { state: wanted = 'open', head, base, direction } = query;
  const pulls = state.pulls
    .map((pull) => pullJson(state, pull))
    .filter((pull) => wanted === 'all' || pull.state === wanted)
    // GitHub ignores a head filter that names no owner.
    .filter((pull) => !head?.includes(':') || pull.head.label === head)
    .filter((pull) => !base || pull.base.ref === base);
  return direction === 'asc' ? pulls : pulls.reverse();
}

function createPull({ state, body: { head, base, title, body } }) {
  if (state.app === ACTIONS && !state.settings.actionsOpenPulls)
    throw new Refusal(403, 'GitHub Actions is not permitted to create or approve pull requests.');
  const [owner] = state.name.split('/');
  const branch = head.replace(`${owner}:`, '');
  const refuse = (fields) => invalid({ resource: 'PullRequest', ...fields });
  const [headSha, baseSha] = [branchTip(state, branch), branchTip(state, base)];
  if (!headSha || !baseSha) throw refuse({ code: 'invalid', field: headSha ? 'base' : 'head' });
  if (!title) throw refuse({ code: 'missing_field', field: 'title' });
  if (listPulls({ state, query: { head: `${owner}:${branch}`, base } }).length > 0)
    throw refuse({
      code: 'custom',
      message: `A pull request already exists for ${owner}:${branch}.`,
    });
  if (state.git.isAncestor(headSha, baseSha))
    throw refuse({ code: 'custom', message: `No commits between ${base} and ${branch}` });
  if (body) checkBody(body);
  const number = openPull(state, { branch, base, title, body, user: state.bot });
  return pullJson(state, findPull(state, number));
}

function updatePull({ state, pull, body: { title = pull.title, body = pull.body, ...rest } }) {
  const { base = pull.base, state: status, ...others } = rest;
  const [unknown] = Object.keys(others);
  if (unknown) throw new Violation(400, `The fake GitHub does not update ${unknown}`);
  if (body) checkBody(body);
  Object.assign(pull, { title, body, base, updatedAt: timestamp() });
  if (status === 'closed') closePull(state, pull, 'CLOSED');
  if (status === 'open') pull.state = 'OPEN';
  syncPulls(state);
  return pullJson(state, pull);
}

export const pullRoutes = {
  'pulls/create': createPull,
  'pulls/update': updatePull,
  'pulls/list': listPulls,
  'pulls/get': ({ state, pull, version }) => ({
    ...pullJson(state, pull),
    ...(version !== '2022-11-28' && { merge_commit_sha: undefined }),
  }),
  'pulls/list-files': ({ state, pull }) => pullFiles(state, pull).slice(0, 3000),
  'pulls/list-commits': ({ state, pull }) =>
    pullCommits(state, pull)
      .slice(0, 250)
      .map((sha) => ({ sha, html_url: webUrl(state, `commit/${sha}`) })),
  'repos/list-pull-requests-associated-with-commit': ({ state, params }) =>
    associatedPulls(state, params.commit_sha).map((pull) => pullJson(state, pull)),
};
