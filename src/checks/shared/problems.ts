// Exceptions and console errors are told apart, counted and doubted in the same way.

import {
  blamedFrame,
  hasFailed,
  lacksBackend,
  ownFrames,
  type PageLog,
  type RequestFact,
  type ScriptProblem,
} from '../../browser/log.ts';
import type { Candidate } from '../check.ts';

const ANALYTICS_GLOBAL =
  /^(gtag|ga|_gaq|dataLayer|fbq|analytics|mixpanel|amplitude|heap|hj|FS|clarity|posthog|plausible|fathom|_paq|twq|ttq|ym|Sentry)$/;
const LACKS_CODE = /ReferenceError: (\S+) is not defined|(\S+) is not a (?:function|constructor)/;
const ABOUT_ANALYTICS = /analytics|tracking|tracker|tag manager/i;
const FAILED_TO_LOAD = /failed to (fetch|load)|network ?error/i;
const BAD_ANSWER = /\b40[45]\b|"Not Found"|Method Not|\[(GET|POST)\]/;
const MISTAKE = /\b(Type|Reference|Range)Error\b/;
const LACKS_DATA = /read properties of (undefined|null)|is not iterable|Cannot destructure/;
const LACKS_ELEMENT = /'(addEventListener|append\w*|classList|style|querySelector\w*|getContext)'/;

const lacksData = (message: string): boolean =>
  LACKS_DATA.test(message) && !LACKS_ELEMENT.test(message);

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
    .replace(/sha\d+-[\w+/=]+|'[\w+/]{40,}=*'/g, '#')
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '#')
    .replace(/(?<![\d.#])(?![45]\d\d\b)\d+(\.\d+)?/g, '#')
    .replace(/(?<=Error: )[a-zA-Z]{1,2}(?=\.| is )/, '#')
    .replace(/\s+/g, ' ');
}

export const unanswered = (log: PageLog): RequestFact[] =>
  log.requests.filter((request) => request.outside && !lacksBackend(request) && hasFailed(request));

function callsThatWere(failure: string, { requests, origin }: PageLog): string | undefined {
  const calls = requests.filter((request) => request.failure === failure);
  const [first, ...others] = new Set(calls.map(({ url }) => normaliseAddress(url, origin)));
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}

/** For the coverage: the calls for data that nothing was there to answer. */
export function absentBackendNotes(log: PageLog): string[] {
  const absent = callsThatWere('absent', log);
  const withheld = callsThatWere('withheld', log);
  const notes = [
    absent &&
      `no backend answers ${absent}, so the page was checked without that data (set app.proxy, or add mocks with lookgate record)`,
    withheld &&
      `nothing was sent to ${withheld}, where it might change real data (name that address in app.proxy or app.env, or add mocks)`,
  ];
  return notes.flatMap((note) => note ?? []);
}

/** Whether a problem is what a page does without its data, and not a mistake in its code. */
function followsFromAbsence(problem: ScriptProblem, log: PageLog): boolean {
  const { kind, message, isRejection, followsAbsence } = problem;
  if (!log.requests.some(lacksBackend)) return false;
  if (FAILED_TO_LOAD.test(message) || BAD_ANSWER.test(message)) return true;
  if (!followsAbsence) return false;
  if (!MISTAKE.test(message)) return kind === 'console' || !!isRejection;
  return !!isRejection && lacksData(message);
}

/** Whether a problem may follow from an outside request that got no answer. */
function followsFrom(request: RequestFact, { kind, message }: ScriptProblem): boolean {
  if (message.includes(request.url)) return true;
  const [lacksCode, global = '', member = ''] = LACKS_CODE.exec(message) ?? [];
  if (request.failure === 'analytics') {
    const name = global || member.replace(/^window\.|\..*/g, '');
    return ANALYTICS_GLOBAL.test(name) || (kind === 'console' && ABOUT_ANALYTICS.test(message));
  }
  // A script that its host does not have was misspelt, and that is the change's own fault.
  if (request.type === 'Script')
    return request.status === undefined && (!!lacksCode || FAILED_TO_LOAD.test(message));
  if (!/XHR|Fetch/.test(request.type)) return false;
  if (FAILED_TO_LOAD.test(message)) return true;
  // A framework logs the crashes that it catches, and no lack of data misspells a name or an id.
  return kind === 'console' && (!MISTAKE.test(message) || lacksData(message));
}

function doubtOf(problem: ScriptProblem, log: PageLog): string | undefined {
  const [top] = problem.stack;
  if (top && !blamedFrame(problem, log.origin))
    return `it comes wholly from ${new URL(top.url).host}`;
  if (followsFromAbsence(problem, log)) return 'the page has no backend here';
  const cause = unanswered(log).find((request) => followsFrom(request, problem));
  return cause && `${new URL(cause.url).host} did not answer`;
}

/** The kind of error with the texts and properties of its statement, which renaming leaves alone. */
function signatureOf({ message, statement }: ScriptProblem, origin: string): string | undefined {
  const parts = statement?.match(/(["'`]).*?\1|\.[a-z_$][\w$]*/gi);
  const kind = normaliseMessage(message, origin).replace(
    /[\w$]+(?=(\.\S+)? is (not|undefined|null))/,
    '#',
  );
  return parts ? `${kind} ${parts.join('').replace(/["`]/g, "'")}` : undefined;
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
    const frame = blamedFrame(problem, log.origin);
    const signature = signatureOf(problem, log.origin);
    const seenAt = (places.get(identity) ?? new Set()).add(JSON.stringify(frame));
    places.set(identity, seenAt);

    const text = problem.message.replaceAll(log.origin, '').replace(/\s+/g, ' ');
    const place = frame ? `, at ${new URL(frame.url).pathname.slice(1)}:${frame.line}` : '';
    const doubt = doubtOf(problem, log);
    const stack = ownFrames(problem, log.origin);
    const marks = [{ note: text + place }];
    const earlier = found.get(identity);
    const candidate =
      earlier && (!earlier.doubt || doubt)
        ? earlier
        : { identity, signature, ...words(text), marks, doubt, frame, stack };
    found.set(identity, { ...candidate, amount: seenAt.size });
  }
  return [...found.values()];
}
