import { randomBytes } from 'node:crypto';
import { BareRepository } from './git.ts';

export const REPOSITORY = 'acme/shop';
export const FORK = 'stranger/shop';
export const BOT = 'github-actions[bot]';
export const ROLES = {
  admin: 'admin',
  maintainer: 'maintain',
  writer: 'write',
  triager: 'triage',
  stranger: 'read',
  'other-bot[bot]': 'none',
  'dependabot[bot]': 'none',
  [BOT]: 'none',
};
const SCOPES = ['actions', 'checks', 'contents', 'issues', 'pull-requests'];
const ALL_WRITE = Object.fromEntries(SCOPES.map((scope) => [scope, 'write']));

export const timestamp = (time = Date.now()) =>
  new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

export function createState(bareDir, isPrivate) {
  // GitHub's ids no longer fit in 32 bits.
  let lastId = 3_000_000_000;
  return {
    url: '',
    isPrivate,
    /** The repository's settings that a test may change. */
    settings: { actionsOpenPulls: true },
    git: new BareRepository(bareDir),
    nextId: () => ++lastId,
    tokens: new Map(),
    forkBranches: new Map(),
    pulls: [],
    comments: [],
    reviews: [],
    threads: [],
    checks: [],
    runs: [],
    reruns: [],
    requests: [],
    violations: [],
    faults: [],
    hooks: [],
  };
}

export function mintToken(state, permissions = ALL_WRITE) {
  const jwt = [27, 290, 64].map((size) => randomBytes(size).toString('base64url')).join('.');
  const secret = `ghs_15368_${jwt}`;
  state.tokens.set(secret, { permissions: { metadata: 'read', ...permissions }, creations: [] });
  return secret;
}

export const allows = (token, scope, level) => [level, 'write'].includes(token.permissions[scope]);

export const webUrl = (state, path) => `${state.url}/${REPOSITORY}/${path}`;

export function userJson(login) {
  const id = login === BOT ? 41898282 : 100 + Object.keys(ROLES).indexOf(login);
  return { login, id, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
}

export function repositoryJson(state, fullName = REPOSITORY) {
  const [owner, name] = fullName.split('/');
  const fork = fullName === FORK;
  return {
    id: fork ? 2 : 1,
    node_id: fork ? 'R_2' : 'R_1',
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
