// What the page said, and what it asked for in vain.

import { blamedFrame, type RequestFact, watchConsole } from '../../browser/log.ts';
import type { Tab } from '../../browser/tab.ts';
import { shorten } from '../../output/plain.ts';
import type { Inspection } from './inspection.ts';
import { keepSome } from './limits.ts';

const MAX_ENTRIES = 15;
const MAX_LENGTH = 300;
const FAILURES: Record<string, string> = {
  absent: 'no backend answers it',
  blocked: 'blocked by the config',
};

type Entry = Inspection['console'][number];
type Told = Pick<Inspection, 'console' | 'failedRequests'>;

const distinct = <T>(items: T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function reasonOf({ status = 0, failure }: RequestFact): string | undefined {
  // Lookgate itself keeps these from being sent.
  if (failure === 'analytics' || failure?.includes('ERR_ABORTED')) return undefined;
  if (failure) return FAILURES[failure] ?? failure;
  return status >= 400 ? `status ${status}` : undefined;
}

/** The tab keeps errors only, so this listens for the rest, until `stop`. */
export function listen(tab: Tab): { tell(leftOut: string[]): Told; stop(): void } {
  const said: Entry[] = [];
  const stop = watchConsole(tab.window.session, (level, text, frame) => {
    if (!/^(warning|log|info)$/.test(level)) return;
    said.push({ level, text, ...(frame && { at: `${frame.url}:${frame.line}` }) });
  });

  function tell(leftOut: string[]): Told {
    const { problems, requests, origin } = tab.log;
    const brief = (text: string): string => shorten(text.replaceAll(`${origin}/`, '/'), MAX_LENGTH);
    const errors = problems.map((problem): Entry => {
      const frame = blamedFrame(problem, origin) ?? problem.stack[0];
      const level = problem.kind === 'exception' ? 'uncaught' : 'error';
      return { level, text: problem.message, ...(frame && { at: `${frame.url}:${frame.line}` }) };
    });
    const warningsFirst = said.toSorted(
      (a, b) => Number(b.level === 'warning') - Number(a.level === 'warning'),
    );
    const entries = [...errors, ...warningsFirst].map(({ level, text, at }) => ({
      level,
      text: brief(tab.mask(text)),
      ...(at && { at: brief(at) }),
    }));
    const failed = requests.flatMap((request) => {
      const reason = reasonOf(request);
      return reason ? { request: brief(`${request.method} ${request.url}`), reason } : [];
    });
    return {
      console: keepSome(distinct(entries), MAX_ENTRIES, 'console message', leftOut),
      failedRequests: keepSome(distinct(failed), MAX_ENTRIES, 'failed request', leftOut),
    };
  }

  return { tell, stop };
}
