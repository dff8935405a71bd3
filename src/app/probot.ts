import type { Logger } from 'pino';
import { Probot, ProbotOctokit } from 'probot';
import type { Credentials } from './credentials.ts';

const REQUEST_MS = 30_000;

// Probot would repeat a POST after a 5xx, and sleep through a rate limit. The queue retries instead.
const Octokit = ProbotOctokit.defaults((options: object) => ({
  ...options,
  retry: { enabled: false },
  throttle: { enabled: false },
}));

export const fetchInTime: typeof fetch = (url, options) =>
  fetch(url, { ...options, signal: options?.signal ?? AbortSignal.timeout(REQUEST_MS) });

export function openProbot(credentials: Credentials, apiUrl: string, log: Logger): Promise<Probot> {
  const probot = new Probot({
    appId: credentials.appId,
    privateKey: credentials.privateKey,
    secret: credentials.webhookSecret,
    baseUrl: apiUrl,
    Octokit,
    request: { fetch: fetchInTime },
    // Below this level it logs the body of every request.
    log: log.child({}, { level: 'warn' }),
  });
  return probot.ready();
}
