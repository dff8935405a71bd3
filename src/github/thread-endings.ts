import type { Coverage, Report } from '../report/schema.ts';
import type { GitHub } from './client.ts';
import type { Conversation } from './conversation.ts';
import { shortId } from './finding-text.ts';
import type { Standing } from './standing.ts';
import { describeDecision } from './summary.ts';
import { type FindingThread, findingThreadsIn, setThread } from './threads.ts';

/** Each takes two writes. The next run does the rest. */
const MAX_CHANGED_THREADS = 40;

interface ThreadChange {
  thread: FindingThread;
  banner?: string;
}

function couldHide({ kind, subject, state }: Coverage, { onPage, path }: FindingThread): boolean {
  if (state !== 'failed') return false;
  return kind === 'file' ? subject === path : kind === 'step' || onPage;
}

/** Undefined where the run cannot tell. A finding that nobody looked for is not fixed. */
function endingOf(thread: FindingThread, report: Report, head: string): string | undefined {
  const status = report.findings.find(({ id }) => id === thread.id)?.status;
  if (status === 'dismissed') return `☑️ **Suppressed** in ${shortId(head)}.`;
  if (status === 'existing') return '☑️ **No longer new:** the target branch has this too.';
  if (report.coverage.some((entry) => couldHide(entry, thread))) return undefined;
  return `✅ **Fixed** in ${shortId(head)}.`;
}

/**
 * Closes the threads of findings that are settled or gone, and opens those of findings that are
 * back. Only a whole report can tell that one is gone. One refusal stops no other thread.
 */
export async function updateThreads(
  github: GitHub,
  conversation: Conversation,
  { blocking, warnings, settled, record }: Standing,
  report?: Report,
): Promise<void> {
  const open = new Set([...blocking, ...warnings].map(({ id }) => id));
  const decisions = new Map(settled.map(({ finding, decision }) => [finding.id, decision]));
  const changes = findingThreadsIn(conversation).flatMap((thread): ThreadChange[] => {
    if (open.has(thread.id)) return thread.isClosed ? [{ thread }] : [];
    const decision = decisions.get(thread.id);
    const banner = decision
      ? `☑️ ${describeDecision(decision)}`
      : report && endingOf(thread, report, record.head);
    return banner && !thread.isClosed ? [{ thread, banner }] : [];
  });

  const errors: unknown[] = [];
  for (const { thread, banner } of changes.slice(0, MAX_CHANGED_THREADS)) {
    await setThread(github, thread, banner).catch((error) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}
