import { Octokit } from '@octokit/rest';
import { UsageError } from '../report/errors.ts';
import { VERSION } from '../report/version.ts';
import { addPatience } from './patience.ts';

const API_VERSION = '2022-11-28';

export interface Connection {
  token: string;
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
  graphql<Data>(query: string, variables: Record<string, unknown>): Promise<Data>;
}

const ignore = (): void => {};

export function connect(connection: Connection): GitHub {
  const { token, repository, pauseMs = 1000 } = connection;
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(repository) ?? [];
  if (!owner || !repo) {
    throw new UsageError('bad-repository', `"${repository}" is no repository. Give owner/name.`);
  }
  const apiUrl = (connection.apiUrl || 'https://api.github.com').replace(/\/$/, '');
  const graphqlUrl = connection.graphqlUrl || `${apiUrl.replace(/\/v3$/, '')}/graphql`;
  const serverUrl = (connection.serverUrl || 'https://github.com').replace(/\/$/, '');

  const octokit = new Octokit({
    auth: token,
    baseUrl: apiUrl,
    userAgent: `lookgate/${VERSION}`,
    // It would log each refusal that we expect and handle.
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  });
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-api-version'] = API_VERSION;
  });
  addPatience(octokit, pauseMs);

  return {
    octokit,
    repo: { owner, repo },
    webUrl: `${serverUrl}/${repository}`,
    pauseMs,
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
