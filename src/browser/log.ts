import { format } from 'node:util';
import type { CDPSession } from 'playwright-core';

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
}

export interface RequestFact {
  url: string;
  method: string;
  /** The protocol's resource type: Document, Script, Stylesheet, Image, Font, Fetch, XHR... */
  type: string;
  outside: boolean;
  status?: number;
  /** Why no answer came. For an outside request: analytics, blocked or unreachable. */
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

/** Adds script problems to the current list, and takes back a rejection that is handled late. */
export function watchScripts(session: CDPSession, current: () => ScriptProblem[]): void {
  const byId = new Map<number, ScriptProblem>();

  function add(kind: ScriptProblem['kind'], text: string, stack: StackFrame[]): ScriptProblem {
    const problem = { kind, message: text.slice(0, MAX_MESSAGE_LENGTH), stack };
    const problems = current();
    const isRepeat = (other: ScriptProblem): boolean =>
      JSON.stringify(other) === JSON.stringify(problem);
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
    byId.set(details.exceptionId, problem);
  });
  session.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
    const index = current().indexOf(byId.get(exceptionId) as ScriptProblem);
    if (index >= 0) current().splice(index, 1);
  });
  session.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
    if (type !== 'error' && type !== 'assert') return;
    add('console', format(...args.map(describe)), framesOf(stackTrace));
  });
}
