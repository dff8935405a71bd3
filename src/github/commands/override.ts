import { answersIn, type Decision } from '../decisions.ts';
import { shortId } from '../text/finding.ts';
import { describeDecision } from '../text/summary.ts';
import { isKnownBy, type Order, type Result, refuse } from './order.ts';
import { reasonOf } from './parse.ts';

/**
 * A comment names no commit, and the author can push between it and us. So something with GitHub's
 * time on it must show that this head came first: its check, its workflow run, or an answer of ours.
 */
async function wasHeadAlready(order: Order): Promise<boolean> {
  const { record, conversation, comment } = order;
  if (record && isKnownBy(record.at, comment)) return true;
  // An override must work on the day that Actions does not.
  const run = await order.runner.find(order).catch(() => undefined);
  if (run) return run.createdAt < comment.writtenAt;
  const answers = answersIn(conversation).filter(({ head }) => head === conversation.head);
  return answers.some(({ at }) => isKnownBy(at, comment));
}

export async function override(order: Order): Promise<Result> {
  const { role, words, comment, conversation } = order;
  const { head } = conversation;
  if (role !== 'maintainer') {
    return refuse('Only a maintainer or an admin of this repository can override the check.');
  }
  const reason = reasonOf(words);
  if (!reason) return refuse('Give a reason, for the record: `/lookgate override REASON`.');
  if (!(await wasHeadAlready(order))) {
    return refuse(
      `The head is now ${shortId(head)}, which may be newer than your comment. To override it, say this again.`,
    );
  }
  const decision: Decision = { act: 'override', by: comment.author, reason, head, sights: [] };
  const scope = `${shortId(head)} passes whatever the verdict. A new push is checked as usual.`;
  return { decision, text: `☑️ ${describeDecision(decision)}\n\n<sub>${scope}</sub>` };
}
