import { VISUAL_CHANGE } from '../../checks/ids.ts';
import type { Finding } from '../../report/schema.ts';
import type { Target } from '../check-run.ts';
import type { GitHub } from '../client.ts';
import { type Conversation, readConversation } from '../conversation.ts';
import { createOnce, statusOf } from '../patience.ts';
import type { Standing } from '../standing.ts';
import { shortId } from '../text/finding.ts';
import { inlineTextOf } from '../text/inline.ts';
import { type Anchor, anchorOf, readDiff } from './anchors.ts';
import { findingThreadsIn, markThread } from './threads.ts';

/** Nobody reads more, and GitHub fails on reviews of about a hundred. */
export const MAX_INLINE_FINDINGS = 30;

interface Draft {
  path: string;
  body: string;
  line: number;
  side: 'RIGHT';
  start_line?: number;
  start_side?: 'RIGHT';
}

export function draftOf(
  finding: Finding,
  anchor: Anchor,
  standing: Standing,
  webUrl: string,
): Draft {
  const { path, line, endLine } = anchor;
  const body = markThread(finding, inlineTextOf(finding, standing, webUrl, anchor.suggestion));
  const start = line < endLine ? ({ start_line: line, start_side: 'RIGHT' } as const) : {};
  return { path, body, line: endLine, side: 'RIGHT', ...start };
}

export async function postDrafts(
  github: GitHub,
  { pull, head, subject }: Target & { subject: 'findings' | 'fixes' },
  drafts: Draft[],
): Promise<void> {
  const { pulls } = github.octokit.rest;
  const place = { ...github.repo, pull_number: pull, commit_id: head };
  const isPosted = async (sent: Draft[]): Promise<boolean> =>
    findingThreadsIn(await readConversation(github, pull)).some(({ root }) =>
      sent.some(({ body }) => body === root.body),
    );
  const review = {
    ...place,
    event: 'COMMENT',
    body: `Lookgate's ${subject} on the lines of ${shortId(head)}.`,
    comments: drafts,
  } as const;
  try {
    await createOnce(
      github,
      () => pulls.createReview(review),
      () => isPosted(drafts),
    );
    return;
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
  }
  // One bad anchor sinks a whole review, and GitHub does not say which.
  for (const draft of drafts) {
    const post = (): Promise<unknown> => pulls.createReviewComment({ ...place, ...draft });
    await createOnce(github, post, () => isPosted([draft])).catch((error) => {
      if (statusOf(error) !== 422) throw error;
    });
  }
}

function pathsOf({ location, edits }: Finding): string[] {
  return [...(location ? [location] : []), ...edits].map(({ path }) => path);
}

/** One review, with the findings that have a line in the diff and no comment yet. */
export async function postInlineReview(
  github: GitHub,
  conversation: Conversation,
  standing: Standing,
): Promise<void> {
  const { record, blocking, warnings } = standing;
  const known = new Set(findingThreadsIn(conversation).map(({ subject }) => subject.id));
  const located = [...blocking, ...warnings]
    .filter((finding) => pathsOf(finding).length > 0)
    // That a fix changes how the page looks is no news.
    .filter(({ rule }) => !standing.fixedPull || rule !== VISUAL_CHANGE);
  const fresh = located.filter(({ id }) => !known.has(id));
  if (fresh.length === 0) return;
  const paths = new Set(fresh.flatMap(pathsOf));
  const diff = await readDiff(github, conversation.pull, [...paths]);

  // Those that have a comment count too, or each push would bring the next thirty.
  const counts = (finding: Finding): boolean => known.has(finding.id) || !!anchorOf(finding, diff);
  const drafts = located
    .filter(counts)
    .slice(0, MAX_INLINE_FINDINGS)
    .flatMap((finding) => {
      const anchor = known.has(finding.id) ? undefined : anchorOf(finding, diff);
      return anchor ? [draftOf(finding, anchor, standing, github.webUrl)] : [];
    });
  const place = { pull: conversation.pull, head: record.head, subject: 'findings' } as const;
  if (drafts.length > 0) await postDrafts(github, place, drafts);
}
