// `fix` only decides what is to be fixed. Another job makes the fixes, with no token that writes.

import { count, listSome } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';
import { needsApproval } from '../approval.ts';
import type { Conversation } from '../conversation.ts';
import { answersIn } from '../decisions.ts';
import { readFixBranch } from '../fix/branch.ts';
import { findReply } from '../fix/reply.ts';
import { pullFixedBy } from '../fix/request.ts';
import type { RunRecord } from '../run-record.ts';
import { standingIn, startShowing } from '../show.ts';
import { name, shortId } from '../text/finding.ts';
import { byIds, findingsSeen, NEAR_ID } from './accept.ts';
import { type Order, type Result, refuse } from './order.ts';
import { bare } from './parse.ts';

const USAGE =
  'Name findings by id or by rule, as in `/lookgate fix ID...`, or say `/lookgate fix all`.';
const COURTESIES = ['', 'please', 'it', 'this', 'these', 'thanks'];

/** `open` are those that nobody has accepted. A slip of the pen must not mean all of them. */
function choose(order: Order, seen: Finding[], open: Finding[]): Finding[] | Result {
  const { findingId, inThread, conversation } = order;
  const words = order.words
    .flatMap((word) => word.toLowerCase().split(','))
    .map((word) => bare(word.replace(/!+$/, '')));
  const ids = words.filter((word) => NEAR_ID.test(word));
  const ofRules = open.filter(({ rule }) => words.includes(rule.toLowerCase()));
  if (ids.length > 0) return byIds(ids, seen, conversation.head);
  if (words[0] === 'all' && (findingId || ofRules.length === 0)) return open;
  if (findingId) return byIds([findingId], seen, conversation.head);
  if (ofRules.length > 0) return ofRules;
  return !inThread && words.every((word) => COURTESIES.includes(word)) ? open : refuse(USAGE);
}

/** Of requests that have no result yet. A queue may drop one of them for a newer one. */
function awaitedIds(conversation: Conversation): string[] {
  return answersIn(conversation).flatMap(({ to: commentId, head, fix: ids = [] }) =>
    head === conversation.head && !findReply(conversation, { commentId, head, ids }) ? ids : [],
  );
}

export async function fix(order: Order): Promise<Result> {
  const { github, conversation, record } = order;
  const original = pullFixedBy(conversation.branch);
  if (original) return refuse(`This is itself a fix. Comment \`/lookgate fix\` on #${original}.`);
  const seen = findingsSeen(order);
  if (!Array.isArray(seen)) return seen;
  const showing = await startShowing(conversation, { github, record: record as RunRecord });
  const { blocking, warnings } = standingIn(conversation, showing);
  const open = [...blocking, ...warnings];
  const chosen = choose(order, seen, open);
  if (!Array.isArray(chosen)) return chosen;

  const head = shortId(conversation.head);
  const ids = chosen.filter((finding) => !needsApproval(finding)).map(({ id }) => id);
  if (ids.length === 0) {
    const hint =
      ' A visual change or a change of policy is no defect: `/lookgate approve` accepts it.';
    return refuse(`There is nothing to fix in ${head}.${chosen.length > 0 ? hint : ''}`);
  }
  const { offer } = await readFixBranch(github, conversation.pull);
  const before = new Set([...(offer?.ids ?? []), ...awaitedIds(conversation)]);
  const earlier = open.map(({ id }) => id).filter((id) => before.has(id) && !ids.includes(id));
  const also = earlier.length > 0 ? `, with ${earlier.length} asked for earlier` : '';
  const text = `🔧 Working on ${count(ids.length, 'finding')} in ${head}${also}. Only fixes that pass the gate are offered.\n\n<sub>${listSome(ids.map(name), 10)}</sub>`;
  return { text, fix: [...earlier, ...ids] };
}
