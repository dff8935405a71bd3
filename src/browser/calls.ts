// Which functions a page has called, from V8's own coverage counters.

import type { Session } from './chromium/connection.ts';

const WRAPPER_START = 40;
const WRAPPER_SHARE = 0.9;

export interface Span {
  start: number;
  end: number;
  /** It is the script's top level, or that of a function around all of it. */
  isTop: boolean;
}

/** By a script's address: the stretches of its text that are the own code of a called function. */
export type Calls = Map<string, Span[]>;

interface Counted {
  ranges: { startOffset: number; endOffset: number; count: number }[];
}

function calledSpans(functions: Counted[]): Span[] {
  const ranges = functions
    .flatMap(({ ranges: [whole] }) => whole ?? [])
    .sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const length = ranges[0]?.startOffset === 0 ? ranges[0].endOffset : Number.POSITIVE_INFINITY;
  const isTop = ({ startOffset, endOffset }: Counted['ranges'][number]): boolean =>
    startOffset <= WRAPPER_START && endOffset - startOffset >= length * WRAPPER_SHARE;
  const spans: Span[] = [];
  const open: typeof ranges = [];
  let done = 0;
  const advance = (to: number): void => {
    const inner = open.at(-1);
    if (inner?.count && to > done) spans.push({ start: done, end: to, isTop: isTop(inner) });
    done = to;
  };
  const closeUpTo = (offset: number): void => {
    for (let inner = open.at(-1); inner && inner.endOffset <= offset; inner = open.at(-1)) {
      advance(inner.endOffset);
      open.pop();
    }
  };
  for (const range of ranges) {
    closeUpTo(range.startOffset);
    advance(range.startOffset);
    open.push(range);
  }
  closeUpTo(Number.POSITIVE_INFINITY);
  return spans;
}

export async function startCounting(session: Session): Promise<void> {
  await session.send('Profiler.enable');
  await session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: false });
}

/** The calls since counting started, or since this was last asked. */
export async function takeCalls(session: Session): Promise<Calls> {
  const { result } = await session.send('Profiler.takePreciseCoverage');
  const calls: Calls = new Map();
  for (const { url, functions } of result) {
    calls.set(url, [...(calls.get(url) ?? []), ...calledSpans(functions)]);
  }
  return calls;
}

export async function stopCounting(session: Session): Promise<void> {
  await session.send('Profiler.stopPreciseCoverage');
}
