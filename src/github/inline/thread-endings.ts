import type { Coverage, Report } from '../../report/schema.ts';
import type { GitHub } from '../client.ts';
import type { Conversation } from '../conversation.ts';
import type { Standing } from '../standing.ts';
import { shortId } from '../text/finding.ts';
import { inlineTextOf } from '../text/inline.ts';
import { describeDecision } from '../text/summary.ts';
import { closeThread, type FindingThread, findingThreadsIn, renewThread } from './threads.ts';

/** Each takes two writes. The next run does the rest. */
const MAX_CHANGED_THREADS = 40;

type Subject = FindingThread['subject'];

function couldHide({ kind, subject, state }: Coverage, { onPage, path }: Subject): boolean {
  if (state !== 'failed') return false;
  return kind === 'file' ? subject === path : kind === 'step' || onPage;
}

/** Undefined where the run cannot tell. A finding that nobody looked for is not fixed. */
function endingOf(
  subject: Subject,
  { findings, coverage }: Report,
  head: string,
): string | undefined {
  const status = findings.find(({ id }) => id === subject.id)?.status;
  if (status === 'dismissed') return `☑️ **Suppressed** in ${shortId(head)}.`;
  if (status === 'existing') return '☑️ **No longer new:** the target branch has this too.';
  if (coverage.some((entry) => couldHide(entry, subject))) return undefined;
  const isUnrendered = coverage.some(
    ({ kind, subject, state }) => kind === 'step' && subject === 'pages' && state === 'skipped',
  );
  const isOfPoster = coverage.some(
    (entry) => entry.kind === 'poster' && entry.subject === subject.path,
  );
  return subject.onPage && isUnrendered && !isOfPoster
    ? `☑️ **No longer reported:** no page was rendered for ${shortId(head)}.`
    : `✅ **Fixed** in ${shortId(head)}.`;
}

/**
 * Closes the threads of findings that are settled or gone, and renews those of findings that are
 * back or have changed. Only a whole report can tell that one is gone.
 */
export async function updateThreads(
  github: GitHub,
  conversation: Conversation,
  standing: Standing,
  report?: Report,
): Promise<void> {
  const { blocking, warnings, settled, record } = standing;
  const open = new Map([...blocking, ...warnings].map((finding) => [finding.id, finding]));
  const decisions = new Map(settled.map(({ finding, decision }) => [finding.id, decision]));

  function changeOf(known: FindingThread): (() => Promise<void>)[] {
    const { subject } = known;
    const finding = open.get(subject.id);
    if (finding) {
      const inline = inlineTextOf(finding, standing, github.webUrl);
      const isCurrent = subject.state === 'open' && subject.gist === inline.gist;
      return isCurrent ? [] : [() => renewThread(github, known, inline)];
    }
    const decision = decisions.get(subject.id);
    const banner = decision
      ? `☑️ ${describeDecision(decision)}`
      : report && endingOf(subject, report, record.head);
    return banner && subject.state !== 'resolved' ? [() => closeThread(github, known, banner)] : [];
  }

  // Those that only wait to be resolved come last, so that they crowd out no other.
  const rankOf = ({ subject }: FindingThread): number => Number(subject.state === 'marked');
  const threads = findingThreadsIn(conversation).sort((a, b) => rankOf(a) - rankOf(b));
  const errors: unknown[] = [];
  for (const change of threads.flatMap(changeOf).slice(0, MAX_CHANGED_THREADS)) {
    await change().catch((error) => errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}
