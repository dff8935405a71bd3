import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { BareRepository } from './git.ts';

export const REPOSITORY = 'acme/shop';
export const ACTIONS = { id: 15368, slug: 'github-actions', name: 'GitHub Actions' };
export const APP = { id: 4242, slug: 'lookgate', name: 'Lookgate' };
const BOT = 'github-actions[bot]';
export const ROLES = {
  admin: 'admin',
  maintainer: 'maintain',
  writer: 'write',
  triager: 'triage',
  stranger: 'read',
  'other-bot[bot]': 'none',
  'dependabot[bot]': 'none',
  [BOT]: 'none',
  [`${APP.slug}[bot]`]: 'none',
};
const SCOPES = ['actions', 'checks', 'contents', 'issues', 'pull-requests'];
const ALL_WRITE = Object.fromEntries(SCOPES.map((scope) => [scope, 'write']));

export const timestamp = (time = Date.now()) =>
  new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

/** What all repositories share. */
export function createSite(root) {
  // GitHub's ids no longer fit in 32 bits.
  let lastId = 3_000_000_000;
  return {
    url: '',
    root,
    nextId: () => ++lastId,
    repositories: [],
    installations: [],
    deliveries: [],
    tokens: new Map(),
    requests: [],
    violations: [],
    faults: [],
    hooks: [],
  };
}

/** One repository. */
export function createState(site, name, { files = {}, private: isPrivate = false } = {}) {
  const state = {
    site,
    url: site.url,
    nextId: site.nextId,
    violations: site.violations,
    // Its fork has the next.
    id: 2 * site.repositories.length + 1,
    name,
    forkName: name.replace(/^[^/]+/, 'stranger'),
    isPrivate,
    /** The repository's settings that a test may change. */
    settings: { actionsOpenPulls: true },
    git: new BareRepository(join(site.root, `${name}.git`)),
    forkBranches: new Map(),
    pulls: [],
    comments: [],
    reviews: [],
    threads: [],
    checks: [],
    runs: [],
    reruns: [],
  };
  state.git.setRef('refs/heads/main', state.git.commitFiles(undefined, files, 'Start'));
  site.repositories.push(state);
  return state;
}

/** The repository during a request: with the app that asks, and the login that it writes under. */
export const asSeenBy = (state, { app }) => ({ ...state, app, bot: `${app.slug}[bot]` });

export const findRepository = (site, name) =>
  site.repositories.find((state) => state.name === name.toLowerCase());

/** By default, a workflow's token. `grant` makes it an installation's. */
export function mintToken(site, permissions = ALL_WRITE, grant = {}) {
  const token = {
    app: ACTIONS,
    repositories: [REPOSITORY],
    expiresAt: Number.POSITIVE_INFINITY,
    ...grant,
    permissions: { metadata: 'read', ...permissions },
    creations: [],
  };
  const jwt = [27, 290, 64].map((size) => randomBytes(size).toString('base64url')).join('.');
  const secret = `ghs_${token.app.id}_${jwt}`;
  site.tokens.set(secret, token);
  return secret;
}

export function findToken(site, secret) {
  const token = site.tokens.get(secret);
  return token?.expiresAt > Date.now() ? token : undefined;
}

export const reaches = (token, state) => token.repositories.includes(state?.name);

export const allows = (token, scope, level) => [level, 'write'].includes(token.permissions[scope]);

export const webUrl = (state, path) => `${state.url}/${state.name}/${path}`;

export function userJson(login) {
  const id = login === BOT ? 41898282 : 100 + Object.keys(ROLES).indexOf(login);
  return { login, id, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
}

export function repositoryJson(state, fullName = state.name) {
  const [owner, name] = fullName.split('/');
  const fork = fullName === state.forkName;
  const id = fork ? state.id + 1 : state.id;
  return {
    id,
    node_id: `R_${id}`,
    name,
    full_name: fullName,
    owner: { login: owner, type: fork ? 'User' : 'Organization' },
    fork,
    private: state.isPrivate,
    default_branch: 'main',
    html_url: `${state.url}/${fullName}`,
    clone_url: `${state.url}/${fullName}.git`,
  };
}
