import { isVisible } from '../browser/content.ts';
import { hasFailed, lacksBackend, type RequestFact } from '../browser/log.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { normaliseAddress } from './shared/problems.ts';

const NOUNS: Record<string, string> = {
  Script: 'script',
  Stylesheet: 'stylesheet',
  Font: 'font',
  Image: 'image',
  Media: 'media file',
  Document: 'frame',
};

/** Paths that a hosting service answers, and that no repository holds. */
const FROM_THE_HOST = /^https?:\/\/[^/]+\/(_vercel|cdn-cgi|\.netlify)\/|\/favicon\.ico$/;

/** The browser or the host adds these, and nobody misses them. */
const isUnasked = ({ type, url }: RequestFact): boolean =>
  /^(Ping|Prefetch|Other|CSPViolationReport)$/.test(type) || FROM_THE_HOST.test(url);

export const requestFailed: SceneCheck = {
  id: 'request-failed',
  summary: "one of the site's own files or APIs fails",
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find({ log, boxes }) {
    // Those are broken-image's to report.
    const images = new Set(boxes.filter(isVisible).map((box) => box.image?.url));
    const found = new Map<string, Candidate>();

    for (const request of log.requests) {
      if (!hasFailed(request) || isUnasked(request) || images.has(request.url)) continue;
      if (lacksBackend(request)) continue;
      const isLost = request.failure === 'lost';
      // An outside host that cannot be reached is a note in the coverage.
      if (request.outside && request.status === undefined && !isLost) continue;
      const address = request.url.replace(log.origin, '');
      const identity = normaliseAddress(request.url, log.origin);
      const noun = NOUNS[request.type] ?? `${request.method} request to`;
      const failure = isLost ? 'no answer from its backend' : request.failure;
      const result = (request.status ?? 0) >= 400 ? `HTTP ${request.status}` : failure;
      found.set(identity, {
        identity,
        amount: 1,
        message: `The ${noun} ${address} fails with ${result}`,
        advice: isLost
          ? 'The base gets an answer. Check that the backend still starts, and its address'
          : 'Correct the address, or add the file that it names',
        marks: [{ note: `${address}: ${result}` }],
        doubt: request.outside && !isLost ? `it is on ${new URL(request.url).host}` : undefined,
      });
    }
    return [...found.values()];
  },
};
