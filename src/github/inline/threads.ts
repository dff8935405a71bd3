// The threads that our inline comments started: which finding each is about, and how it ends.

import { z } from 'zod';
import type { Finding } from '../../report/schema.ts';
import type { GitHub } from '../client.ts';
import type { Comment, Conversation, Thread } from '../conversation.ts';
import { defineMark } from '../marks.ts';
import type { InlineText } from '../text/inline.ts';

const subjectSchema = z.object({
  id: z.string(),
  path: z.string(),
  onPage: z.boolean(),
  gist: z.string(),
  /** `marked`: it has its banner, and we could not resolve it. */
  state: z.enum(['open', 'marked', 'resolved']),
});

type Subject = z.infer<typeof subjectSchema>;

export interface FindingThread {
  subject: Subject;
  thread: Thread;
  root: Comment;
}

const threadMark = defineMark('finding', subjectSchema);

export function markThread({ id, location, views }: Finding, { text, gist }: InlineText): string {
  const path = location?.path ?? '';
  return `${threadMark.write({ id, path, onPage: views.length > 0, gist, state: 'open' })}\n${text}`;
}

export function findingThreadsIn({ threads }: Conversation): FindingThread[] {
  return threads.flatMap((thread) => {
    const [root] = thread.comments;
    const subject = root?.isOurs ? threadMark.read(root.body) : undefined;
    return root && subject ? [{ subject, thread, root }] : [];
  });
}

/** The first comment without its mark and its banner. */
function textOf({ subject, root }: FindingThread): string {
  const lines = root.body.split('\n');
  return lines.slice(subject.state === 'open' ? 1 : 3).join('\n');
}

async function rewrite(
  { octokit, repo }: GitHub,
  { root }: FindingThread,
  subject: Subject,
  text: string,
): Promise<void> {
  const body = `${threadMark.write(subject)}\n${text}`;
  // Our edit on top of somebody else's would make their text count as ours.
  if (!root.isIntact || body === root.body) return;
  await octokit.rest.pulls.updateReviewComment({ ...repo, comment_id: root.id, body });
}

async function setResolved(github: GitHub, thread: Thread, isResolved: boolean): Promise<void> {
  if (thread.isResolved === isResolved) return;
  const name = isResolved ? 'resolveReviewThread' : 'unresolveReviewThread';
  const mutation = `mutation ($id: ID!) { ${name}(input: { threadId: $id }) { thread { id } } }`;
  await github.graphql(mutation, { id: thread.id });
}

/** The banner is one line. */
export async function closeThread(
  github: GitHub,
  known: FindingThread,
  banner: string,
): Promise<void> {
  let state: Subject['state'] = 'marked';
  try {
    await setResolved(github, known.thread, true);
    state = 'resolved';
  } finally {
    const first = known.subject.state === 'open' ? banner : known.root.body.split('\n')[1];
    await rewrite(github, known, { ...known.subject, state }, `${first}\n\n${textOf(known)}`);
  }
}

/** Makes a thread tell of its finding as it is now. One that a person has resolved stays so. */
export async function renewThread(
  github: GitHub,
  known: FindingThread,
  { text, gist }: InlineText,
): Promise<void> {
  const { subject, thread } = known;
  const current = gist === subject.gist ? textOf(known) : text;
  await rewrite(github, known, { ...subject, gist, state: 'open' }, current);
  if (subject.state !== 'open') await setResolved(github, thread, false);
}
