import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { conversation } from './comments.ts';
import { found } from './errors.ts';
import { passTime } from './faults.ts';
import { gitEnvironment } from './git.ts';
import { people } from './people.ts';
import { pullJson } from './pulls.ts';
import { listen } from './server.ts';
import { createState, mintToken, REPOSITORY } from './state.ts';
import { placeOf, pullThreads, threadComments } from './threads.ts';

/** Like actions/checkout with `persist-credentials: false`. A ref is a branch, full ref or SHA. */
async function clone(state, cwd, cloneUrl, { ref = 'main', depth } = {}) {
  const git = (...args) => execa('git', args, { cwd, env: gitEnvironment, extendEnv: false });
  const login = btoa(`x-access-token:${mintToken(state, { contents: 'read' })}`);
  const fetch = ['-c', `http.extraHeader=Authorization: basic ${login}`, 'fetch', '-q', 'origin'];
  const isBranch = state.git.resolve(`refs/heads/${ref}`) !== undefined;
  const wanted = isBranch ? `+refs/heads/${ref}:refs/remotes/origin/${ref}` : ref;
  const extent = depth ? `--depth=${depth}` : '+refs/heads/*:refs/remotes/origin/*';
  await git('init', '-q', '-b', 'main');
  await git('remote', 'add', 'origin', cloneUrl);
  await git(...fetch, wanted, extent);
  await git('checkout', '-q', ...(isBranch ? ['-B', ref, `origin/${ref}`] : ['FETCH_HEAD']));
  return cwd;
}

/** Snapshots to assert on, oldest first. In comments and reviews, `user` is a login. */
function views(state) {
  const brief = ({ id, body, user }) => ({ id, body, user });
  return {
    /** As REST shows them. */
    pulls: () => state.pulls.map((pull) => pullJson(state, pull)),
    comments: (number) => conversation(state, number).map(brief),
    reviews: (number) =>
      state.reviews
        .filter((review) => review.pull === number)
        .map((review) => ({
          ...review,
          comments: state.comments.filter(({ reviewId }) => reviewId === review.id).map(brief),
        })),
    threads: (number) =>
      pullThreads(state, number).map((thread) => ({
        id: thread.id,
        isResolved: thread.isResolved,
        path: thread.path,
        ...placeOf(state, thread),
        comments: threadComments(state, thread).map(brief),
      })),
    /** Check runs as REST shows them, with their `annotations`. */
    checks: (sha) => structuredClone(state.checks.filter((check) => check.head_sha === sha)),
    /** Such as `['eyes']`. */
    reactions: (commentId) =>
      found(state.comments.find(({ id }) => id === commentId)).reactions.map((one) => one.content),
    /** The full names of the refs that start with `prefix`. */
    refs: (prefix) => state.git.refs(prefix).map(({ ref }) => ref),
    /** The ids of the runs that were started again. */
    reruns: state.reruns,
    requests: state.requests,
    violations: state.violations,
  };
}

/**
 * A GitHub on loopback with one repository, acme/shop, over a real bare repository.
 * It lives in this process, so whatever talks to it must be started asynchronously.
 */
export async function startGitHub({ files = {}, private: isPrivate = false } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'fake-github-')));
  const state = createState(join(root, 'shop.git'), isPrivate);
  state.git.setRef('refs/heads/main', state.git.commitFiles(undefined, files, 'Start'));
  const server = await listen(state);
  const cloneUrl = `${state.url}/${REPOSITORY}.git`;
  return {
    url: state.url,
    cloneUrl,
    bareDir: state.git.dir,
    git: state.git,
    settings: state.settings,
    token: (permissions) => mintToken(state, permissions),
    ...people(state),
    ...views(state),
    clone: (options) => clone(state, mkdtempSync(join(root, 'clone-')), cloneUrl, options),
    fail: (fault) => {
      state.faults.push({ times: 1, ...fault });
    },
    before: (request, action) => {
      state.hooks.push({ times: 1, ...request, action });
    },
    /** Ages the rate limit's count, for a client whose sleep is faked. */
    passTime: (seconds) => passTime(state, seconds),
    close: async () => {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
