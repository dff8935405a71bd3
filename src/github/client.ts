import { Octokit } from '@octokit/rest';
import { messageOf, UsageError } from '../report/errors.ts';
import { VERSION } from '../report/version.ts';
import { addPatience, endJobOnOutage, statusOf } from './patience.ts';

const API_VERSION = '2022-11-28';

/** The App, for one job. Its tokens expire, and a job that fails is run again. */
interface AppAccess {
  id: number;
  /** Gives another than the one that GitHub has `refused`. */
  token(refused?: string): Promise<string>;
}

interface Connection {
  token: string | AppAccess;
  /** As `owner/name`. */
  repository: string;
  apiUrl?: string;
  graphqlUrl?: string;
  serverUrl?: string;
  /** The pause between two writes. Default: the second that GitHub asks for. */
  pauseMs?: number;
}

/** One repository on GitHub, through a client that keeps to the rate limits. */
export interface GitHub {
  octokit: Octokit;
  repo: { owner: string; repo: string };
  /** The repository's address in a browser. */
  webUrl: string;
  pauseMs: number;
  /** Present for the App, which trusts no other's checks. */
  appId?: number;
  graphql<Data>(query: string, variables: Record<string, unknown>): Promise<Data>;
}

const ignore = (): void => {};
/** Octokit would log each refusal that we expect and handle. */
export const SILENT = { debug: ignore, info: ignore, warn: ignore, error: ignore };

function authorize(octokit: Octokit, app: AppAccess): void {
  octokit.hook.wrap('request', async (request, options) => {
    const send = async (token: string): Promise<Awaited<ReturnType<typeof request>>> => {
      options.headers.authorization = `token ${token}`;
      return request(options);
    };
    const token = await app.token();
    return send(token).catch(async (error) => {
      if (statusOf(error) !== 401 && !isSuspension(error)) throw error;
      return send(await app.token(token));
    });
  });
}

export function isSuspension(error: unknown): boolean {
  return statusOf(error) === 403 && /suspended/i.test(messageOf(error));
}

export function connect(connection: Connection): GitHub {
  const { token, repository, pauseMs = 1000 } = connection;
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(repository) ?? [];
  if (!owner || !repo) {
    throw new UsageError('bad-repository', `"${repository}" is no repository. Give owner/name.`);
  }
  const apiUrl = (connection.apiUrl || 'https://api.github.com').replace(/\/$/, '');
  const graphqlUrl = connection.graphqlUrl || `${apiUrl.replace(/\/v3$/, '')}/graphql`;
  const serverUrl = (connection.serverUrl || 'https://github.com').replace(/\/$/, '');

  const app = typeof token === 'string' ? undefined : token;
  const octokit = new Octokit({
    auth: app ? undefined : token,
    baseUrl: apiUrl,
    userAgent: `lookgate/${VERSION}`,
    log: SILENT,
  });
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-api-version'] = API_VERSION;
  });
  if (app) authorize(octokit, app);
  addPatience(octokit, pauseMs);
  if (app) endJobOnOutage(octokit);

  return {
    octokit,
    repo: { owner, repo },
    webUrl: `${serverUrl}/${repository}`,
    pauseMs,
    appId: app?.id,
    async graphql(query, variables) {
      const { data } = await octokit.request({ method: 'POST', url: graphqlUrl, query, variables });
      if (data.errors?.length > 0) throw new Error(data.errors[0].message);
      return data.data;
    },
  };
}

function required(name: string, meaning: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new UsageError('no-github', `${name} is not set. Set it to ${meaning}.`);
}

export function connectFromEnvironment(repository?: string): GitHub {
  return connect({
    token: required('GITHUB_TOKEN', 'a token that may write checks and pull requests'),
    repository: repository ?? required('GITHUB_REPOSITORY', 'the repository, as owner/name'),
    apiUrl: process.env.GITHUB_API_URL,
    graphqlUrl: process.env.GITHUB_GRAPHQL_URL,
    serverUrl: process.env.GITHUB_SERVER_URL,
  });
}
