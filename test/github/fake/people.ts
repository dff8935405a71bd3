import { checkJson } from './checks.ts';
import { addComment, commentJson, editComment } from './comments.ts';
import { found } from './errors.ts';
import { branchTip, closePull, findPull, openPull, pullJson, syncPulls } from './pulls.ts';
import { addRun } from './runs.ts';
import { repositoryJson, userJson } from './state.ts';
import { addReply, reviewCommentJson } from './threads.ts';

function push(state, branch, files, { from, fork = false } = {}) {
  const parent = from
    ? (branchTip(state, from, fork) ?? found(state.git.resolve(from)))
    : (branchTip(state, branch, fork) ?? branchTip(state, 'main'));
  const sha = state.git.commitFiles(parent, files, `Change ${branch} (${state.nextId()})`);
  if (fork) state.forkBranches.set(branch, sha);
  else state.git.setRef(`refs/heads/${branch}`, sha);
  syncPulls(state);
  return sha;
}

function mergeCommit(state, pull, options) {
  const message = `Merge pull request #${pull.number} from ${pull.branch}`;
  const sha = state.git.merge(pull.baseSha, pull.headSha, message, options);
  if (!sha) throw new Error(`Pull request ${pull.number} has conflicts`);
  return sha;
}

function mergePull(state, pull, options) {
  pull.mergeSha = mergeCommit(state, pull, options);
  closePull(state, pull, 'MERGED');
  state.git.setRef(`refs/heads/${pull.base}`, pull.mergeSha);
  syncPulls(state);
  return pull.mergeSha;
}

function mergeGroup(state, pull) {
  const sha = mergeCommit(state, pull);
  const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${pull.number}-${pull.baseSha}`;
  state.git.setRef(ref, sha);
  return {
    head_sha: sha,
    head_ref: ref,
    base_sha: pull.baseSha,
    base_ref: `refs/heads/${pull.base}`,
    head_commit: { id: sha },
  };
}

/** A pull request as an issue_comment payload shows it: with no head commit. */
function issueJson(state, pull) {
  const { number, title, user, html_url, merged_at, state: status } = pullJson(state, pull);
  const url = `${state.url}/repos/${state.name}/pulls/${number}`;
  return {
    number,
    title,
    user,
    state: status,
    html_url,
    pull_request: { url, html_url, merged_at },
  };
}

/** GitHub names neither the pull request nor the branch of a fork here. */
function suiteJson(state, { check_suite, head_sha, app }) {
  const pulls = state.pulls
    .filter((pull) => pull.state === 'OPEN' && pull.headSha === head_sha && !pull.fork)
    .map((pull) => pullJson(state, pull))
    .map(({ id, number, head, base }) => ({ id, number, head, base }));
  const queued = state.git
    .refs('refs/heads/gh-readonly-queue/')
    .find((ref) => ref.sha === head_sha);
  const branch = pulls[0]?.head.ref ?? queued?.ref.replace('refs/heads/', '') ?? null;
  return { ...check_suite, head_sha, head_branch: branch, app, pull_requests: pulls };
}

/** What people do on GitHub, and the webhook payloads that follow. */
export function people(state) {
  const pull = (number) => findPull(state, number);
  const comment = (id) => found(state.comments.find((each) => each.id === id));
  const event = (action, sender, fields) => ({
    action,
    ...structuredClone(fields),
    repository: repositoryJson(state),
    sender: userJson(sender),
    ...(state.installation && { installation: { id: state.installation.id } }),
  });
  const commentEvent = (action, sender, subject) => {
    const parent = pull(subject.pull);
    const fields = subject.threadId
      ? { comment: reviewCommentJson(state, subject), pull_request: pullJson(state, parent) }
      : { comment: commentJson(subject), issue: issueJson(state, parent) };
    return event(action, sender, fields);
  };
  const checkEvent = (action, id, user, fields) => {
    const check = found(state.checks.find((each) => each.id === id));
    const suite = suiteJson(state, check);
    const run = { ...checkJson(check), check_suite: suite, pull_requests: suite.pull_requests };
    return event(action, user, { check_run: run, ...fields });
  };
  return {
    /** A `check_run` payload. Only a button that the check shows can be pressed. */
    press: (id, user, identifier) => {
      const { actions } = found(state.checks.find((each) => each.id === id));
      if (!actions.some((action) => action.identifier === identifier))
        throw new Error(`The check has no button ${identifier}: ${JSON.stringify(actions)}`);
      return checkEvent('requested_action', id, user, { requested_action: { identifier } });
    },
    /** A `check_run` payload. */
    rerunCheck: (id, user = 'writer') => checkEvent('rerequested', id, user),
    /** A `check_suite` payload, for the suite of this check. */
    rerunSuite: (id, user = 'writer') =>
      event('rerequested', user, {
        check_suite: checkEvent('rerequested', id, user).check_run.check_suite,
      }),
    /** The `merge_group` payload that follows the one that `enqueue` gave. */
    dequeue: ({ merge_group }, reason = 'dequeued') => {
      state.git.setRef(merge_group.head_ref, null);
      return event('destroyed', 'writer', { merge_group, reason });
    },
    push: (branch, files, options) => push(state, branch, files, options),
    deleteBranch: (branch) => {
      state.git.setRef(`refs/heads/${branch}`, null);
      syncPulls(state);
    },
    openPull: (options) => openPull(state, options),
    closePull: (number) => closePull(state, pull(number), 'CLOSED'),
    mergePull: (number, options) => mergePull(state, pull(number), options),
    enqueue: (number) =>
      event('checks_requested', 'writer', { merge_group: mergeGroup(state, pull(number)) }),
    comment: (number, user, body) =>
      commentEvent('created', user, addComment(state, { pull: pull(number).number, user, body })),
    reply: (number, rootId, user, body) =>
      commentEvent('created', user, addReply(state, number, rootId, user, body)),
    editComment: (id, user, body) =>
      commentEvent('edited', user, editComment(comment(id), user, body)),
    deleteComment: (id) => {
      state.comments.splice(state.comments.indexOf(comment(id)), 1);
    },
    pullEvent: (number, action = 'opened') =>
      event(action, pull(number).user, { number, pull_request: pullJson(state, pull(number)) }),
    addRun: (options) => addRun(state, options),
    runEvent: (run) =>
      event('completed', run.actor.login, {
        workflow_run: run,
        workflow: { name: run.name, path: run.path },
      }),
  };
}
