// Exceptions and console errors are told apart, counted and doubted in the same way.

import type { PageLog, RequestFact, ScriptProblem, StackFrame } from '../../browser/log.ts';
import type { Candidate } from '../check.ts';

const LIBRARY = /\/(vendors?|node_modules|libs?)\/|\.min\.js/;
const ANALYTICS_GLOBAL =
  /^(gtag|ga|_gaq|dataLayer|fbq|analytics|mixpanel|amplitude|heap|hj|FS|clarity|posthog|plausible|fathom|_paq|twq|ttq|ym|Sentry)$/;
const SHORT_GLOBALS: Record<string, string> = { $: 'jquery', _: 'lodash', L: 'leaflet' };

/** Without the port, which differs between the sides, and hashes, which differ between builds. */
export function normaliseAddress(text: string, origin: string): string {
  return text
    .replaceAll(origin, '')
    .replaceAll(new URL(origin).host, '')
    .replace(/\?[^\s'")]*/g, '')
    .replace(/[.-](?=[\w-]*[\dA-Z])[\w-]{8}(?=\.(m?js|css)\b)|[.-][\da-f]{8,}(?=\.\w+\b)/g, '');
}

/** What stays the same about an error after edits, rebuilds and reloads. */
export function normaliseMessage(message: string, origin: string): string {
  return normaliseAddress(message, origin)
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '#')
    .replace(/(?<![\d.#])(?![45]\d\d\b)\d+(\.\d+)?/g, '#')
    .replace(/(?<=Error: )[a-zA-Z]{1,2}(?=\.| is )/, '#')
    .replace(/\s+/g, ' ');
}

export const unanswered = (log: PageLog): RequestFact[] =>
  log.requests.filter(
    (request) => request.outside && (request.failure || (request.status ?? 0) >= 400),
  );

const isOwn = (frame: StackFrame, log: PageLog): boolean => frame.url.startsWith(`${log.origin}/`);

function lacksGlobal(name: string, request: RequestFact): boolean {
  if (request.type !== 'Script') return false;
  if (request.failure === 'analytics') return ANALYTICS_GLOBAL.test(name);
  return request.url.toLowerCase().includes((SHORT_GLOBALS[name] ?? name).toLowerCase());
}

function doubtOf({ message, stack }: ScriptProblem, log: PageLog): string | undefined {
  const [top] = stack;
  if (top && !stack.some((frame) => isOwn(frame, log))) {
    return `it comes wholly from ${new URL(top.url).host}`;
  }
  const missing = /ReferenceError: (\S+) is not defined|(\w{4,}) is not a function/.exec(message);
  const name = missing?.[1] ?? missing?.[2];
  const failedToLoad = /failed to (fetch|load)|network ?error/i.test(message);
  const cause = unanswered(log).find((request) => {
    if (name) return lacksGlobal(name, request);
    return (failedToLoad && /XHR|Fetch|Script/.test(request.type)) || message.includes(request.url);
  });
  return cause && `${new URL(cause.url).host} did not answer`;
}

/** One candidate for each message. Its amount is the number of places that raise it. */
export function problemCandidates(
  log: PageLog,
  kind: ScriptProblem['kind'],
  words: (text: string) => Pick<Candidate, 'message' | 'advice'>,
): Candidate[] {
  const found = new Map<string, Candidate>();
  const places = new Map<string, Set<string>>();
  for (const problem of log.problems.filter((candidate) => candidate.kind === kind)) {
    const identity = normaliseMessage(problem.message, log.origin);
    const own = problem.stack.filter((frame) => isOwn(frame, log));
    const frame = own.find(({ url }) => !LIBRARY.test(url)) ?? own[0];
    const seenAt = (places.get(identity) ?? new Set()).add(JSON.stringify(frame));
    places.set(identity, seenAt);

    const text = problem.message.replaceAll(log.origin, '').replace(/\s+/g, ' ');
    const place = frame ? `, at ${new URL(frame.url).pathname.slice(1)}:${frame.line}` : '';
    const doubt = doubtOf(problem, log);
    const earlier = found.get(identity);
    const candidate =
      earlier && (!earlier.doubt || doubt)
        ? earlier
        : { identity, ...words(text), marks: [{ note: text + place }], doubt, frame };
    found.set(identity, { ...candidate, amount: seenAt.size });
  }
  return [...found.values()];
}
