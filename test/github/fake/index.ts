import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { conversation } from './comments.ts';
import { found } from './errors.ts';
import { passTime } from './faults.ts';
import { gitEnvironment } from './git.ts';
import { appControls, install, registerApp } from './installations.ts';
import { people } from './people.ts';
import { pullJson } from './pulls.ts';
import { listen } from './server.ts';
import { createSite, createState, mintToken, REPOSITORY } from './state.ts';
import { placeOf, pullThreads, threadComments } from './threads.ts';

/** Like actions/checkout with `persist-credentials: false`. A ref is a branch, full ref or SHA. */
async function clone(state, cwd, cloneUrl, { ref = 'main', depth } = {}) {
  const git = (...args) => execa('git', args, { cwd, env: gitEnvironment, extendEnv: false });
  const token = mintToken(state.site, { contents: 'read' }, { repositories: [state.name] });
  const login = btoa(`x-access-token:${token}`);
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
    /** Check runs as REST shows them, with `annotations`, `actions` and `statuses`. Default: all. */
    checks: (sha) =>
      structuredClone(state.checks.filter((check) => !sha || check.head_sha === sha)),
    /** Such as `['eyes']`. */
    reactions: (commentId) =>
      found(state.comments.find(({ id }) => id === commentId)).reactions.map((one) => one.content),
    /** The full names of the refs that start with `prefix`. */
    refs: (prefix) => state.git.refs(prefix).map(({ ref }) => ref),
    /** The ids of the runs that were started again. */
    reruns: state.reruns,
  };
}

function repositoryHandle(state) {
  const cloneUrl = `${state.url}/${state.name}.git`;
  return {
    name: state.name,
    cloneUrl,
    bareDir: state.git.dir,
    git: state.git,
    settings: state.settings,
    installationId: state.installation?.id,
    token: (permissions) => mintToken(state.site, permissions, { repositories: [state.name] }),
    ...people(state),
    ...views(state),
    clone: (options) =>
      clone(state, mkdtempSync(join(state.site.root, 'clone-')), cloneUrl, options),
  };
}

/**
 * A GitHub on loopback with the repository acme/shop, over a real bare repository. With `app`, an
 * App is registered, and installed on each owner's repositories.
 * It lives in this process, so whatever talks to it must be started asynchronously.
 */
export async function startGitHub({ app = false, ...first } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'fake-github-')));
  const site = createSite(root);
  const server = await listen(site);
  if (app) registerApp(site);
  const addRepository = (name, options) => {
    const state = createState(site, name, options);
    if (site.app) install(state);
    return repositoryHandle(state);
  };
  return {
    url: site.url,
    ...addRepository(REPOSITORY, first),
    addRepository,
    ...appControls(site),
    requests: site.requests,
    violations: site.violations,
    fail: (fault) => {
      site.faults.push({ times: 1, ...fault });
    },
    before: (request, action) => {
      site.hooks.push({ times: 1, ...request, action });
    },
    /** While it is down, every request gets a 503, git's too. */
    setDown: (isDown) => {
      site.isDown = isDown;
    },
    /** Ages the rate limit's count, for a client whose sleep is faked. */
    passTime: (seconds) => passTime(site, seconds),
    close: async () => {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
