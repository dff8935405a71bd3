// Installation tokens, each for one repository and one purpose. They stay in memory.

import { Octokit } from '@octokit/rest';
import { isSuspension, SILENT } from '../../github/client.ts';
import { statusOf } from '../../github/patience.ts';
import { messageOf } from '../../report/errors.ts';
import { TryLater } from '../queue/queue.ts';
import type { JobServices } from './services.ts';
import type { Place } from './work.ts';

const PERMISSIONS = {
  fetch: { contents: 'read' },
  check: { checks: 'write', pull_requests: 'read' },
  // Resolving a thread and pushing a fix need `contents`.
  publish: { checks: 'write', pull_requests: 'write', contents: 'write' },
} as const;

/** Longer than a fetch may take. */
const RENEW_EARLY_MS = 6 * 60_000;
const MINT_TIMEOUT_MS = 30_000;

export type Purpose = keyof typeof PERMISSIONS;

/** Gives another token than the one that GitHub has `refused`. */
export type Tokens = (place: Place, purpose: Purpose, refused?: string) => Promise<string>;

/** The App may no longer touch the repository, so not even a check can be written. */
export class NoAccess extends Error {
  readonly isSuspended: boolean;

  constructor(isSuspended: boolean) {
    super(
      isSuspended
        ? 'The installation is suspended'
        : 'The App is no longer installed on the repository',
    );
    this.isSuspended = isSuspended;
  }
}

interface Minted {
  token: string;
  renewAt: number;
}

function explain(error: unknown): unknown {
  const status = statusOf(error);
  const lacksRepository = status === 422 && !/permission/i.test(messageOf(error));
  if (isSuspension(error)) return new NoAccess(true);
  if (status === 404 || lacksRepository) return new NoAccess(false);
  if (status !== 401) return error;
  return new TryLater("GitHub refuses the App's key. Check APP_ID, PRIVATE_KEY and the clock.");
}

async function mint(
  { probot, settings }: JobServices,
  place: Place,
  purpose: Purpose,
): Promise<Minted> {
  const app = (await (await probot.auth()).auth({ type: 'app' })) as { token: string };
  // Probot's own client would allow one token a second, for all installations together.
  const { apps } = new Octokit({ auth: app.token, baseUrl: settings.apiUrl, log: SILENT }).rest;
  try {
    const { data } = await apps.createInstallationAccessToken({
      installation_id: place.installation,
      repository_ids: [place.repositoryId],
      permissions: PERMISSIONS[purpose],
      request: { signal: AbortSignal.timeout(MINT_TIMEOUT_MS) },
    });
    return { token: data.token, renewAt: Date.parse(data.expires_at) - RENEW_EARLY_MS };
  } catch (error) {
    throw explain(error);
  }
}

export function createTokens(services: JobServices): Tokens {
  const known = new Map<string, Minted>();
  const minting = new Map<string, Promise<Minted>>();
  return async (place, purpose, refused) => {
    const key = `${place.installation} ${place.repositoryId} ${purpose}`;
    const last = known.get(key);
    if (last && last.token !== refused && last.renewAt > Date.now()) return last.token;

    known.delete(key);
    // The oldest come first.
    for (const [other, { renewAt }] of known) {
      if (renewAt > Date.now()) break;
      known.delete(other);
    }
    const pending =
      minting.get(key) ?? mint(services, place, purpose).finally(() => minting.delete(key));
    minting.set(key, pending);
    const minted = await pending;
    known.set(key, minted);
    return minted.token;
  };
}
