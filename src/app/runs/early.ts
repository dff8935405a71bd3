// The review's findings, while the browser is still at work.

import type { GitHub } from '../../github/client.ts';
import { readConversation } from '../../github/conversation.ts';
import { postInlineReview } from '../../github/inline/review.ts';
import { recordOf } from '../../github/run-record.ts';
import { isStale, standingIn, startShowing } from '../../github/show.ts';
import type { GateTarget } from '../../github/target.ts';
import { lineOf } from '../../github/text/finding.ts';
import { count } from '../../output/plain.ts';
import type { Report } from '../../report/schema.ts';
import { findAwaiting, showProgress } from './checks.ts';

const MAX_LINES = 10;

export async function showReview(
  github: GitHub,
  target: GateTarget,
  review: Report,
): Promise<void> {
  const record = recordOf(review, { head: target.head });
  if (record.findings.length === 0 || target.queueBase) return;
  const conversation = await readConversation(github, target.pull);
  const showing = await startShowing(conversation, { github, record });
  const standing = standingIn(conversation, showing);
  const open = [...standing.blocking, ...standing.warnings];
  if (open.length === 0 || isStale(conversation, showing)) return;
  await postInlineReview(github, conversation, standing);

  const { webUrl } = github;
  const lines = open.slice(0, MAX_LINES).map((finding) => lineOf(finding, { record, webUrl }));
  const title = `In progress: ${count(open.length, 'finding')} so far`;
  const summary = `The review is done. Pages, posters and steps are still being checked.\n\n${lines.join('\n')}`;
  const check = await findAwaiting(github, target);
  if (check) await showProgress(github, check, { title, summary });
}
