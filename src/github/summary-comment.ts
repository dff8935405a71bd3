import { z } from 'zod';
import type { GitHub } from './client.ts';
import { type Comment, type Conversation, readConversation } from './conversation.ts';
import { defineMark } from './marks.ts';
import { createOnce, statusOf } from './patience.ts';

const summaryMark = defineMark('summary', z.object({ head: z.string() }));

/** One, unless two runs posted at the same moment. */
function findSummaries({ comments }: Conversation): Comment[] {
  return comments.filter(({ isOurs, body }) => isOurs && summaryMark.read(body));
}

/** Whether readers see the result of another commit, as they do after a push back to an old one. */
export function showsOtherHead(conversation: Conversation): boolean {
  const heads = findSummaries(conversation).map(({ body }) => summaryMark.read(body)?.head);
  return heads.some((head) => head !== conversation.head);
}

/** Tells whether the comment is still there. */
async function edit({ octokit, repo }: GitHub, known: Comment, body: string): Promise<boolean> {
  if (known.body.trim() === body.trim()) return true;
  try {
    await octokit.rest.issues.updateComment({ ...repo, comment_id: known.id, body });
    return true;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

/** Edits our one comment. Where there is none, it posts one only for news. */
export async function writeSummaryComment(
  github: GitHub,
  conversation: Conversation,
  summary: string,
  { isNews }: { isNews: boolean },
): Promise<void> {
  const { pull, head } = conversation;
  const body = `${summaryMark.write({ head })}\n${summary}`;
  let isThere = false;
  for (const known of findSummaries(conversation)) {
    if (await edit(github, known, body)) isThere = true;
  }
  if (isThere || !isNews) return;
  await createOnce(
    github,
    () => github.octokit.rest.issues.createComment({ ...github.repo, issue_number: pull, body }),
    async () => findSummaries(await readConversation(github, pull)).length > 0,
  );
}
