// Shows where a commit stands, in its check and in our comments. Runs and commands both end here.

import { messageOf } from '../report/errors.ts';
import type { Report } from '../report/schema.ts';
import { buttonsOf, decideCheck, writeCheck } from './check-run.ts';
import type { GitHub } from './client.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { type Decision, decisionsIn } from './decisions.ts';
import { readEarlierDecisions } from './earlier-pulls.ts';
import { pullFixedBy } from './fix/request.ts';
import { rethrowOutage, statusOf } from './patience.ts';
import type { RunRecord } from './run-record.ts';
import { type Standing, standingOf } from './standing.ts';
import { writeSummaryComment } from './summary-comment.ts';
import { formatSummary } from './text/summary.ts';

const MAX_ROUNDS = 3;

export interface Showing {
  github: GitHub;
  record: RunRecord;
  mode?: Report['mode'];
  /** The commit is a merge group's, which has a check and no comments. */
  isQueue?: boolean;
  /** The record is new, and not read from a check. */
  isRun?: boolean;
  /** The check to write to. Absent for a run that makes its own. */
  checkId?: number;
  /** From other pull requests. */
  earlier: Decision[];
  /** Collects what could not be done. */
  problems: string[];
}

/** Does a part whose failure must not stop the others, and tells whether it worked. */
export async function attempt(
  problems: string[],
  what: string,
  permission: string,
  work: () => Promise<unknown>,
): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    rethrowOutage(error);
    const isForbidden = statusOf(error) === 403 || /not accessible/i.test(messageOf(error));
    const remedy = isForbidden ? ` The token needs the permission "${permission}".` : '';
    problems.push(`Could not ${what}: ${messageOf(error).replace(/ - https:\S+$/, '')}.${remedy}`);
    return false;
  }
}

export function standingIn(conversation: Conversation, showing: Showing): Standing {
  const { record, mode, earlier } = showing;
  const decisions = [...earlier, ...decisionsIn(conversation)];
  const standing = standingOf(record, { decisions, head: conversation.head, mode });
  return { ...standing, fixedPull: pullFixedBy(conversation.branch) };
}

export async function startShowing(
  conversation: Conversation,
  start: Omit<Showing, 'earlier' | 'problems'>,
): Promise<Showing> {
  const showing: Showing = { ...start, earlier: [], problems: [] };
  if (start.record.findings.length + start.record.failed.length === 0) return showing;
  await attempt(showing.problems, 'read earlier pull requests', 'contents: read', async () => {
    showing.earlier = await readEarlierDecisions(start.github, conversation);
  });
  return showing;
}

export function isStale(conversation: Conversation, { record, isQueue }: Showing): boolean {
  return !isQueue && (!conversation.isOpen || conversation.head !== record.head);
}

/** Writes the check and the summary. Returns nothing, and writes nothing, if the head has moved. */
export async function showStanding(
  pull: number,
  showing: Showing,
): Promise<{ standing: Standing; conversation: Conversation; checkPosted: boolean } | undefined> {
  const { github, record, isQueue, checkId, problems } = showing;
  let conversation = await readConversation(github, pull);
  for (let round = 1; !isStale(conversation, showing); round++) {
    const standing = standingIn(conversation, showing);
    const summary = formatSummary(standing, { webUrl: github.webUrl, isQueue });
    // Commands count from when the result can be seen, which is after its pictures' upload.
    if (showing.isRun) record.at = Date.now();
    const isNews = standing.verdict !== 'pass' || standing.warnings.length + record.posterCount > 0;
    if (!isQueue) {
      await attempt(problems, 'post the comment', 'pull-requests: write', () =>
        writeSummaryComment(github, conversation, summary, { isNews }),
      );
    }
    // Last, so that a job that finds its check completed has nothing left to do.
    const checkPosted = await attempt(problems, 'post the check', 'checks: write', async () => {
      const target = { pull, head: record.head };
      const result = await decideCheck(github, target, standing, summary);
      // GitHub tells only an App of a press.
      const actions = github.appId && !isQueue ? buttonsOf(standing) : undefined;
      await writeCheck(github, target, { ...result, actions }, checkId);
    });
    // A command that came meanwhile may have written its result just before we wrote ours.
    const decided = decisionsIn(conversation).length;
    conversation = await readConversation(github, pull);
    const isSettled = decisionsIn(conversation).length === decided;
    if (isSettled || round === MAX_ROUNDS) return { standing, conversation, checkPosted };
  }
  return undefined;
}
