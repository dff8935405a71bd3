import type { Report } from '../../report/schema.ts';
import { type Check, findCheck, type Target, writeCheck } from '../check-run.ts';
import type { GitHub } from '../client.ts';
import type { Conversation } from '../conversation.ts';
import type { Decision } from '../decisions.ts';
import { updateThreads } from '../inline/thread-endings.ts';
import type { RunRecord } from '../run-record.ts';
import { attempt, showStanding, startShowing } from '../show.ts';
import { writeSummaryComment } from '../summary-comment.ts';
import { describeDecision } from '../text/summary.ts';

/** Only an override comes before a run. The run will find it, and keep the check green. */
async function showEarlyOverride(
  github: GitHub,
  conversation: Conversation,
  decisions: Decision[],
  check: Check | undefined,
): Promise<void> {
  const overrides = decisions.filter(({ act }) => act === 'override');
  if (overrides.length === 0) return;
  const reasons = overrides.map(describeDecision).join('\n\n');
  const summary = `## ☑️ Lookgate · Overridden\n\n${reasons}\n`;
  const output = { title: 'Overridden', summary };
  // The App's run has its check already, and writes its result to the same one.
  const id = github.appId && check?.state !== 'cancelled' ? check?.id : undefined;
  await writeCheck(github, conversation, { conclusion: 'success', output }, id);
  await writeSummaryComment(github, conversation, summary, { isNews: false });
}

/** Brings the check and our comments in line with new decisions. Returns what could not be done. */
export async function showDecisions(
  github: GitHub,
  conversation: Conversation,
  decisions: Decision[],
  mode: Report['mode'] | undefined,
): Promise<string[]> {
  const target: Target = conversation;
  let check: Check | undefined = await findCheck(github, target);
  if (!check?.record) {
    await showEarlyOverride(github, conversation, decisions, check);
    return [];
  }
  const problems: string[] = [];
  while (check?.record) {
    const checkId = check.id;
    const record: RunRecord = check.record;
    const showing = await startShowing(conversation, { github, record, mode, checkId });
    const shown = await showStanding(target.pull, showing);
    if (!shown) break;
    if (!shown.checkPosted) throw new Error(showing.problems.join(' '));
    await attempt(showing.problems, 'resolve threads', 'contents: write', () =>
      updateThreads(github, shown.conversation, shown.standing),
    );
    problems.push(...showing.problems);
    // A run may have published meanwhile, and we have then written over its summary.
    const newest = await findCheck(github, target);
    check = newest?.record?.at === record.at ? undefined : newest;
  }
  return problems;
}
