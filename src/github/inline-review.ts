import { fenced, prose } from '../output/markdown-text.ts';
import type { Finding } from '../report/schema.ts';
import { type Anchor, anchorOf, readDiff } from './anchors.ts';
import { needsApproval } from './approval.ts';
import type { GitHub } from './client.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { adviceOf, type Context, name, pictureOf, shortId, viewsOf } from './finding-text.ts';
import { createOnce, statusOf } from './patience.ts';
import type { Standing } from './standing.ts';
import { findingThreadsIn, markThread } from './threads.ts';

/** Nobody reads more, and GitHub fails on reviews of about a hundred. */
const MAX_INLINE_FINDINGS = 30;

interface Draft {
  id: string;
  comment: {
    path: string;
    body: string;
    line: number;
    side: 'RIGHT';
    start_line?: number;
    start_side?: 'RIGHT';
  };
}

function textOf(finding: Finding, anchor: Anchor, blocks: boolean, context: Context): string {
  const label = blocks
    ? '❌ **Blocks**'
    : `⚠️ **${finding.severity === 'style' ? 'Style' : 'Warning'}**`;
  const views = viewsOf(finding);
  const command = needsApproval(finding) ? 'approve' : 'dismiss REASON';
  const { suggestion } = anchor;
  return [
    `${label} · ${prose(finding.message)}`,
    ...(views.length > 0 ? [`**Seen on:** ${views.join(' · ')}`] : []),
    ...adviceOf(finding),
    ...(suggestion === undefined ? [] : [fenced(suggestion.replace(/\r$/gm, ''), 'suggestion')]),
    ...pictureOf(finding, context),
    `<sub>${name(finding.rule)} · id ${name(finding.id)} · Intended? Reply \`/lookgate ${command}\`</sub>`,
  ].join('\n\n');
}

function draftOf(finding: Finding, anchor: Anchor, blocks: boolean, context: Context): Draft {
  const { path, line, endLine } = anchor;
  const body = markThread(finding, textOf(finding, anchor, blocks, context));
  const start = line < endLine ? ({ start_line: line, start_side: 'RIGHT' } as const) : {};
  return { id: finding.id, comment: { path, body, line: endLine, side: 'RIGHT', ...start } };
}

async function postDrafts(
  github: GitHub,
  pull: number,
  head: string,
  drafts: Draft[],
): Promise<void> {
  const { pulls } = github.octokit.rest;
  const place = { ...github.repo, pull_number: pull, commit_id: head };
  const isPosted = async (ids: string[]): Promise<boolean> =>
    findingThreadsIn(await readConversation(github, pull)).some(({ id }) => ids.includes(id));
  const review = {
    ...place,
    event: 'COMMENT',
    body: `Lookgate's findings on the lines of ${shortId(head)}.`,
    comments: drafts.map(({ comment }) => comment),
  } as const;
  try {
    const ids = drafts.map(({ id }) => id);
    await createOnce(
      github,
      () => pulls.createReview(review),
      () => isPosted(ids),
    );
    return;
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
  }
  // One bad anchor sinks a whole review, and GitHub does not say which.
  for (const { id, comment } of drafts) {
    const post = (): Promise<unknown> => pulls.createReviewComment({ ...place, ...comment });
    await createOnce(github, post, () => isPosted([id])).catch((error) => {
      if (statusOf(error) !== 422) throw error;
    });
  }
}

/** One review, with the findings that have a line in the diff and no comment yet. */
export async function postInlineReview(
  github: GitHub,
  conversation: Conversation,
  { record, blocking, warnings }: Standing,
): Promise<void> {
  const known = new Set(findingThreadsIn(conversation).map(({ id }) => id));
  const located = [...blocking, ...warnings].filter(({ location }) => location);
  const fresh = located.filter(({ id }) => !known.has(id));
  if (fresh.length === 0) return;
  const paths = new Set(fresh.flatMap(({ location }) => location?.path ?? []));
  const diff = await readDiff(github, conversation.pull, [...paths]);

  // Those that have a comment count too, or each push would bring the next thirty.
  const counts = (finding: Finding): boolean => known.has(finding.id) || !!anchorOf(finding, diff);
  const context = { record, webUrl: github.webUrl };
  const drafts = located
    .filter(counts)
    .slice(0, MAX_INLINE_FINDINGS)
    .flatMap((finding) => {
      const anchor = known.has(finding.id) ? undefined : anchorOf(finding, diff);
      return anchor ? [draftOf(finding, anchor, blocking.includes(finding), context)] : [];
    });
  if (drafts.length > 0) await postDrafts(github, conversation.pull, record.head, drafts);
}
