import { format } from 'node:util';
import type { Session } from './chromium/connection.ts';

const LIBRARY = /\/(vendors?|node_modules|libs?)\/|\.min\.js/;
const STATEMENT_CHARACTERS = 120;
/** The browser's own word that it will not run or load something that the page asked for. */
const REFUSAL = /\b(blocked|refused)\b|failed to (load module|find a valid digest)/i;
const MAX_PROBLEMS = 500;
const MAX_MESSAGE_LENGTH = 500;

export interface StackFrame {
  url: string;
  line: number;
  column: number;
}

/** An uncaught exception or rejection, or a call of console.error. */
export interface ScriptProblem {
  kind: 'exception' | 'console';
  message: string;
  stack: StackFrame[];
  /** The code at its blamed frame. */
  statement?: string;
  isRejection?: boolean;
  /** It came after a call that no backend answered. */
  followsAbsence?: boolean;
}

export interface RequestFact {
  url: string;
  method: string;
  /** The protocol's resource type: Document, Script, Stylesheet, Image, Font, Fetch, XHR... */
  type: string;
  outside: boolean;
  status?: number;
  /**
   * Why no answer came. For an outside request: analytics, blocked or unreachable. For a backend:
   * absent on both sides, lost by the head alone, or withheld because the request might write.
   */
  failure?: string;
}

/** What happened while a page loaded and ran. */
export interface PageLog {
  origin: string;
  route: string;
  problems: ScriptProblem[];
  requests: RequestFact[];
}

interface RemoteValue {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

interface RemoteStack {
  callFrames: { url: string; lineNumber: number; columnNumber: number }[];
}

/** A page with its files, which a live tab is, and a recalled base too. */
export interface LoadedPage {
  log: PageLog;
  source(url: string): Promise<string>;
}

export const hasFailed = ({ failure, status = 0 }: RequestFact): boolean =>
  failure !== undefined || status >= 400;

/** The requests of one resource type that the page's own site has answered. */
export function ownFiles({ requests }: PageLog, type: string): RequestFact[] {
  return requests.filter(
    (request) => request.type === type && !request.outside && request.status === 200,
  );
}

export const lacksBackend = ({ failure }: RequestFact): boolean =>
  failure === 'absent' || failure === 'withheld';

function describe(remote: RemoteValue): unknown {
  if ('value' in remote) return remote.value;
  if (remote.subtype === 'error') return remote.description?.split(/\n\s+at /)[0];
  const properties = remote.preview?.properties.map(({ name, value }) => `${name}: ${value}`);
  return properties?.length ? `{ ${properties.join(', ')} }` : (remote.description ?? remote.type);
}

function framesOf(stack: RemoteStack | undefined): StackFrame[] {
  return (stack?.callFrames ?? [])
    .filter((frame) => frame.url.startsWith('http'))
    .map(({ url, lineNumber, columnNumber }) => ({
      url,
      line: lineNumber + 1,
      column: columnNumber + 1,
    }));
}

/** A framework catches an error and logs it, far from where it was raised. */
function framesOfLogged(values: RemoteValue[]): StackFrame[] {
  const text = values.find(({ subtype }) => subtype === 'error')?.description ?? '';
  return [...text.matchAll(/^\s+at (?:.*\()?(http\S+):(\d+):(\d+)\)?$/gm)].map(
    ([, url = '', line, column]) => ({ url, line: Number(line), column: Number(column) }),
  );
}

export function ownFrames({ stack }: ScriptProblem, origin: string): StackFrame[] {
  return stack.filter(({ url }) => url.startsWith(`${origin}/`));
}

/** The topmost frame in the site's own code, or else in its libraries. */
export function blamedFrame(problem: ScriptProblem, origin: string): StackFrame | undefined {
  const own = ownFrames(problem, origin);
  return own.find(({ url }) => !LIBRARY.test(url)) ?? own[0];
}

/** The statement at an offset of a line: its code before that, and from there on. */
export function statementAround(line: string, offset: number): [string, string] {
  const before = line.slice(Math.max(0, offset - STATEMENT_CHARACTERS), offset);
  const after = line.slice(offset, offset + STATEMENT_CHARACTERS);
  return [before.replace(/.*([;{}]|<script[^>]*>)/, ''), after.replace(/([;{}]|<\/script).*/, '')];
}

export const lineOf = (source: string, { line }: StackFrame): string =>
  source.split('\n', line)[line - 1] ?? '';

function statementAt(source: string, frame: StackFrame): string {
  return statementAround(lineOf(source, frame), frame.column - 1).join('');
}

/** Fills in `statement` on the problems that lack it. */
export async function readStatements(
  log: PageLog,
  read: (url: string) => Promise<string>,
): Promise<void> {
  const sources = new Map<string, string>();
  for (const problem of log.problems.filter(({ statement }) => statement === undefined)) {
    const frame = blamedFrame(problem, log.origin);
    if (frame && !sources.has(frame.url)) sources.set(frame.url, await read(frame.url));
    problem.statement = frame ? statementAt(sources.get(frame.url) ?? '', frame) : '';
  }
}

/** Adds script problems to the current list, and takes back a rejection that is handled late. */
export function watchScripts(
  session: Session,
  current: () => ScriptProblem[],
  requests: () => RequestFact[],
): void {
  const byId = new Map<number, ScriptProblem>();

  function add(kind: ScriptProblem['kind'], text: string, stack: StackFrame[]): ScriptProblem {
    const followsAbsence = requests().some(lacksBackend);
    const problem = { kind, message: text.slice(0, MAX_MESSAGE_LENGTH), stack, followsAbsence };
    const problems = current();
    const isRepeat = (other: ScriptProblem): boolean =>
      other.message === problem.message && JSON.stringify(other.stack) === JSON.stringify(stack);
    const ofKind = problems.filter((other) => other.kind === kind);
    if (ofKind.length < MAX_PROBLEMS && !ofKind.some(isRepeat)) problems.push(problem);
    return problem;
  }

  session.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
    const text = details.exception ? String(describe(details.exception)) : details.text;
    // A syntax error has a place and no stack.
    const place = { callFrames: [{ url: '', ...details }] };
    const stack = framesOf(details.stackTrace);
    const problem = add('exception', text, stack.length > 0 ? stack : framesOf(place));
    problem.isRejection = details.text.includes('in promise');
    byId.set(details.exceptionId, problem);
  });
  session.on('Log.entryAdded', ({ entry }) => {
    const isRefusal =
      entry.level === 'error' && entry.source !== 'network' && REFUSAL.test(entry.text);
    if (isRefusal) add('console', entry.text, []);
  });
  session.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
    const index = current().indexOf(byId.get(exceptionId) as ScriptProblem);
    if (index >= 0) current().splice(index, 1);
  });
  session.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
    if (type !== 'error' && type !== 'assert') return;
    const raised = framesOfLogged(args);
    add(
      'console',
      format(...args.map(describe)),
      raised.length > 0 ? raised : framesOf(stackTrace),
    );
  });
}

/** Hears every message of the page's console and of the browser's, until the result is called. */
export function watchConsole(
  session: Session,
  hear: (level: string, text: string, frame?: StackFrame) => void,
): () => void {
  const onCall = (call: { type: string; args: RemoteValue[]; stackTrace?: RemoteStack }): void =>
    hear(call.type, format(...call.args.map(describe)), framesOf(call.stackTrace)[0]);
  const onEntry = ({ entry }: { entry: { level: string; text: string } }): void =>
    hear(entry.level, entry.text);
  session.on('Runtime.consoleAPICalled', onCall);
  session.on('Log.entryAdded', onEntry);
  return () => {
    session.off('Runtime.consoleAPICalled', onCall);
    session.off('Log.entryAdded', onEntry);
  };
}
