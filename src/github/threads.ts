// The threads that our inline comments started: which finding each is about, and how it ends.

import { z } from 'zod';
import type { Finding } from '../report/schema.ts';
import type { GitHub } from './client.ts';
import type { Comment, Conversation, Thread } from './conversation.ts';
import { defineMark } from './marks.ts';

const subjectSchema = z.object({
  id: z.string(),
  path: z.string(),
  onPage: z.boolean(),
  isClosed: z.boolean(),
});

type Subject = z.infer<typeof subjectSchema>;

export interface FindingThread extends Subject {
  thread: Thread;
  root: Comment;
}

const threadMark = defineMark('finding', subjectSchema);

const mutation = (name: string): string =>
  `mutation ($threadId: ID!) { ${name}(input: { threadId: $threadId }) { thread { id } } }`;

export function markThread({ id, location, views }: Finding, text: string): string {
  const subject = { id, path: location?.path ?? '', onPage: views.length > 0, isClosed: false };
  return `${threadMark.write(subject)}\n${text}`;
}

export function findingThreadsIn({ threads }: Conversation): FindingThread[] {
  return threads.flatMap((thread) => {
    const [root] = thread.comments;
    const subject = root?.isOurs ? threadMark.read(root.body) : undefined;
    return root && subject ? [{ ...subject, thread, root }] : [];
  });
}

/** Closes a thread under a banner of one line, or with none opens it again. */
export async function setThread(
  github: GitHub,
  { thread, root, ...subject }: FindingThread,
  banner: string | undefined,
): Promise<void> {
  const isClosed = banner !== undefined;
  if (isClosed === subject.isClosed) return;
  // Our edit on top of somebody else's would make their text count as ours.
  if (root.isIntact) {
    const text = root.body.split('\n').slice(subject.isClosed ? 3 : 1);
    const mark = threadMark.write({ ...subject, isClosed });
    const body = [mark, ...(isClosed ? [banner, ''] : []), ...text].join('\n');
    const comment = { ...github.repo, comment_id: root.id, body };
    await github.octokit.rest.pulls.updateReviewComment(comment);
  }
  if (isClosed === thread.isResolved) return;
  const name = isClosed ? 'resolveReviewThread' : 'unresolveReviewThread';
  await github.graphql(mutation(name), { threadId: thread.id });
}
