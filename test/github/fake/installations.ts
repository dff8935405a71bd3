import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { deliver, recordAttempt, redeliver } from './deliveries.ts';
import { found } from './errors.ts';
import { APP, repositoryJson, timestamp, userJson } from './state.ts';

const PERMISSIONS = {
  checks: 'write',
  contents: 'write',
  issues: 'read',
  merge_queues: 'read',
  metadata: 'read',
  pull_requests: 'write',
};
const EVENTS = [
  'check_run',
  'check_suite',
  'issue_comment',
  'merge_group',
  'pull_request',
  'pull_request_review_comment',
];

let keys: { publicKey: string; privateKey: string } | undefined;

export function registerApp(site, { permissions = PERMISSIONS, events = EVENTS, hookUrl } = {}) {
  // Making a key is slow, so every App of this process has the same.
  keys ??= generateKeyPairSync('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  });
  const webhookSecret = randomBytes(20).toString('hex');
  site.app = { ...APP, ...keys, webhookSecret, permissions, events, hookUrl };
}

export const appJson = ({ app, url }) => ({
  ...APP,
  node_id: `A_${app.id}`,
  client_id: 'Iv23liLookgate',
  owner: { login: 'acme', type: 'Organization' },
  html_url: `${url}/apps/${app.slug}`,
  permissions: app.permissions,
  events: app.events,
});

/** An owner has one installation. */
export function install(state) {
  const { site } = state;
  const [owner] = state.name.split('/');
  state.installation = site.installations.find((each) => each.owner === owner);
  if (state.installation) return;
  state.installation = { id: site.nextId(), owner, suspendedAt: null };
  site.installations.push(state.installation);
}

export const findInstallation = (site, id) =>
  found(site.installations.find((installation) => installation.id === id));

export const repositoriesOf = (site, installation) =>
  site.repositories.filter((state) => state.installation === installation);

export const installationJson = ({ app }, { id, owner, suspendedAt }) => ({
  id,
  app_id: app.id,
  app_slug: app.slug,
  account: { login: owner, type: 'Organization' },
  target_type: 'Organization',
  repository_selection: 'all',
  permissions: app.permissions,
  events: app.events,
  suspended_at: suspendedAt,
});

function expireTokens(site, id) {
  for (const token of site.tokens.values())
    if (token.installation && (!id || token.installation.id === id)) token.expiresAt = 0;
}

/** What the App's owner and GitHub do. Those that change an installation return its payload. */
export function appControls(site) {
  const change = (action, effect) => (id) => {
    const installation = findInstallation(site, id);
    const repositories = repositoriesOf(site, installation).map((state) => repositoryJson(state));
    effect(installation);
    const shown = installationJson(site, installation);
    return { action, installation: shown, repositories, sender: userJson('admin') };
  };
  return {
    /** The registration: `id`, `privateKey`, `webhookSecret`, and a `hookUrl` that a test may set. */
    app: () => site.app,
    /** Installs an App that was registered through its manifest. */
    installEverywhere: () => site.repositories.forEach(install),
    installationEvent: change('created', () => {}),
    uninstall: change('deleted', (installation) => {
      expireTokens(site, installation.id);
      for (const state of repositoriesOf(site, installation)) state.installation = undefined;
      site.installations.splice(site.installations.indexOf(installation), 1);
    }),
    suspend: change('suspend', (installation) => {
      expireTokens(site, installation.id);
      installation.suspendedAt = timestamp();
    }),
    unsuspend: change('unsuspend', (installation) => {
      installation.suspendedAt = null;
    }),
    /** Those of one installation, or of all. */
    expireTokens: (id) => expireTokens(site, id),
    /** Every token that the App has asked for. */
    mintedTokens: () =>
      [...site.tokens]
        .filter(([, token]) => token.installation)
        .map(([secret, { repositories, permissions }]) => ({ secret, repositories, permissions })),
    /** Resolves to the attempt, whose `status_code` is 0 where nothing answered. */
    deliver: (event, payload) => deliver(site, event, payload),
    redeliver: (attempt) => redeliver(site, attempt),
    /** For a delivery that was sent from elsewhere. */
    recordAttempt: (delivery, code, ms) => recordAttempt(site, delivery, code, ms),
    /** Every attempt, oldest first. */
    deliveries: site.deliveries,
  };
}
