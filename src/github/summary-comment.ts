import { z } from 'zod';
import type { GitHub } from './client.ts';
import { type Comment, type Conversation, readConversation } from './conversation.ts';
import { defineMark } from './marks.ts';
import { createOnce, statusOf } from './patience.ts';
import type { Standing } from './standing.ts';

const summaryMark = defineMark('summary', z.object({ head: z.string() }));

function findSummary({ comments }: Conversation): Comment | undefined {
  return comments.find(({ isOurs, body }) => isOurs && summaryMark.read(body));
}

/** Whether readers see the result of another commit, as they do after a push back to an old one. */
export function showsOtherHead(conversation: Conversation): boolean {
  const summary = findSummary(conversation);
  return summary !== undefined && summaryMark.read(summary.body)?.head !== conversation.head;
}

/** Edits our one comment, or posts it when there is something to say. */
export async function writeSummaryComment(
  github: GitHub,
  conversation: Conversation,
  { verdict, warnings, record }: Standing,
  summary: string,
): Promise<void> {
  const { octokit, repo } = github;
  const body = `${summaryMark.write({ head: record.head })}\n${summary}`;
  const known = findSummary(conversation);
  if (known?.body.trim() === body.trim()) return;
  if (known) {
    try {
      await octokit.rest.issues.updateComment({ ...repo, comment_id: known.id, body });
      return;
    } catch (error) {
      // Somebody has just deleted it.
      if (statusOf(error) !== 404) throw error;
    }
  }
  if (verdict === 'pass' && warnings.length === 0) return;
  await createOnce(
    github,
    () => octokit.rest.issues.createComment({ ...repo, issue_number: conversation.pull, body }),
    async () => findSummary(await readConversation(github, conversation.pull)) !== undefined,
  );
}
