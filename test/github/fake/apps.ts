import { verify } from 'node:crypto';
import { deliveryRoutes } from './deliveries.ts';
import { found, Refusal, Violation } from './errors.ts';
import { appJson, findInstallation, installationJson, repositoriesOf } from './installations.ts';
import { convertManifest } from './manifest.ts';
import { paginate } from './rest.ts';
import { validateRequest } from './spec.ts';
import { APP, findRepository, findToken, mintToken, repositoryJson, timestamp } from './state.ts';

export const APP_PATH =
  /^\/(app|app-manifests|installation|repos\/[^/]+\/[^/]+\/installation)(\/|$)/;

const HOUR = 3_600_000;
const MAX_JWT_SECONDS = 600;

function checkJwt(site, jwt = '') {
  const [header, claims, signature = ''] = jwt.split('.');
  const bytes = (text) => Buffer.from(text, 'base64url');
  const signed = Buffer.from(`${header}.${claims}`);
  if (!site.app || !verify('RSA-SHA256', signed, site.app.publicKey, bytes(signature)))
    throw new Refusal(401, 'A JSON web token could not be decoded');
  const { iss, iat, exp } = JSON.parse(bytes(claims).toString());
  const now = Date.now() / 1000;
  if (![String(site.app.id), appJson(site).client_id].includes(String(iss)))
    throw new Refusal(404, 'Integration not found');
  if (!(iat <= now && exp > now && exp <= now + MAX_JWT_SECONDS))
    throw new Refusal(401, "'Issued at' claim ('iat') or 'Expiration time' claim ('exp') is wrong");
}

function chooseRepositories(all, { repositories: names = [], repository_ids: ids = [] }) {
  const chosen = [
    ...names.map((name) => all.find((state) => state.name.split('/')[1] === name)),
    ...ids.map((id) => all.find((state) => state.id === id)),
  ];
  if (chosen.includes(undefined)) {
    const problem = 'does not exist or is not accessible to the parent installation';
    throw new Refusal(422, `There is at least one repository that ${problem}.`);
  }
  return chosen.length > 0 ? chosen : undefined;
}

function createToken({ site, params, body }) {
  const installation = findInstallation(site, params.installation_id);
  if (installation.suspendedAt) throw new Refusal(403, 'This installation has been suspended');
  const { permissions = site.app.permissions } = body;
  const asked = Object.entries(permissions);
  if (asked.some(([name, level]) => ![level, 'write'].includes(site.app.permissions[name])))
    throw new Refusal(422, 'The permissions requested are not granted to this installation.');
  const all = repositoriesOf(site, installation);
  const chosen = chooseRepositories(all, body);

  const expiresAt = Date.now() + HOUR;
  const scopes = Object.fromEntries(asked.map(([name, level]) => [name.replace('_', '-'), level]));
  const repositories = (chosen ?? all).map(({ name }) => name);
  return {
    token: mintToken(site, scopes, { app: APP, installation, repositories, expiresAt }),
    expires_at: timestamp(expiresAt),
    permissions: { metadata: 'read', ...permissions },
    repository_selection: chosen ? 'selected' : 'all',
    repositories: chosen?.map((state) => repositoryJson(state)),
  };
}

function repositoryInstallation({ site, params }) {
  const state = findRepository(site, `${params.owner}/${params.repo}`);
  return { body: installationJson(site, found(state?.installation)) };
}

const AS_APP = {
  ...deliveryRoutes,
  'apps/get-authenticated': ({ site }) => ({ body: appJson(site) }),
  'apps/create-installation-access-token': (call) => ({ body: createToken(call) }),
  'apps/get-repo-installation': repositoryInstallation,
  'apps/get-installation': ({ site, params }) => ({
    body: installationJson(site, findInstallation(site, params.installation_id)),
  }),
  'apps/list-installations': ({ site, request, query }) => {
    const installations = site.installations.map((each) => installationJson(site, each));
    return paginate(installations, request.url, query);
  },
};

const AS_INSTALLATION = {
  'apps/revoke-installation-access-token': ({ token }) => {
    token.expiresAt = 0;
  },
  'apps/list-repos-accessible-to-installation': ({ site, token, request, query }) => {
    const repositories = token.repositories.map((name) =>
      repositoryJson(findRepository(site, name)),
    );
    return paginate({ total_count: repositories.length, repositories }, request.url, query);
  },
};

/** Asks for no API version, since the libraries that make these requests send none. */
export function serveApp(site, request) {
  const { operationId, status, ...parts } = validateRequest(request);
  const call = { site, request, ...parts };
  if (operationId === 'apps/create-from-manifest') return { status, ...convertManifest(call) };
  if (operationId in AS_APP) {
    checkJwt(site, request.secret);
    return { status, ...AS_APP[operationId](call) };
  }
  if (!(operationId in AS_INSTALLATION))
    throw new Violation(400, `The fake GitHub does not implement ${operationId}`);
  const token = findToken(site, request.secret);
  if (!token) throw new Refusal(401, 'Bad credentials');
  return { status, ...AS_INSTALLATION[operationId]({ ...call, token }) };
}
