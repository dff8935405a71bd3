// `dismiss` and `approve`: both accept findings as they were in the run that the writer saw.

import { INVALID_POLICY } from '../../checks/ids.ts';
import { count, listSome } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';
import { APPROVABLE_RULES, needsApproval } from '../approval.ts';
import { type Decision, sightOf } from '../decisions.ts';
import { name, shortId } from '../text/finding.ts';
import { describeDecision } from '../text/summary.ts';
import { isKnownBy, type Order, type Result, refuse } from './order.ts';
import { bare, reasonOf, takeIds } from './parse.ts';

const DISMISS_USAGE = '`/lookgate dismiss ID REASON`';

export const NEAR_ID = /^(?=.*\d)[0-9a-f]{6,10}$|^[a-f]{8}$/;

/** The findings that the writer can have seen, or why there are none. */
export function findingsSeen({ record, comment, conversation }: Order): Finding[] | Result {
  const head = shortId(conversation.head);
  if (!record) {
    return refuse(
      `${head} has no result here yet. Wait for it, or comment \`/lookgate review\`. Then say this again.`,
    );
  }
  if (isKnownBy(record.at, comment)) return record.findings;
  return refuse(`The result for ${head} came after your comment. Look at it, then say this again.`);
}

export function byIds(ids: string[], findings: Finding[], head: string): Finding[] | Result {
  const unknown = ids.filter((id) => !findings.some((finding) => finding.id === id));
  if (unknown.length === 0) return findings.filter(({ id }) => ids.includes(id));
  const listed = listSome(unknown.map(name));
  return refuse(`${shortId(head)} has no new finding ${listed}. The ids are in the summary.`);
}

function accept(order: Order, act: Decision['act'], findings: Finding[], reason: string): Result {
  const { head } = order.conversation;
  const decision = { act, by: order.comment.author, reason, head, sights: findings.map(sightOf) };
  const ids = listSome(
    findings.map(({ id }) => name(id)),
    10,
  );
  const scope = `${count(findings.length, 'finding')} in ${shortId(head)}: ${ids}`;
  return { decision, text: `☑️ ${describeDecision(decision)}\n\n<sub>${scope}</sub>` };
}

/** In a thread the first word is no rule: "overlap is intended" must not dismiss every overlap. */
function chooseDismissed(
  { words, findingId, conversation }: Order,
  findings: Finding[],
): { chosen: Finding[] | Result; rest: string[] } {
  const { ids, rest } = takeIds(words);
  if (ids.length > 0) return { chosen: byIds(ids, findings, conversation.head), rest };
  if (findingId) return { chosen: byIds([findingId], findings, conversation.head), rest };
  const [first = '', ...others] = words;
  const ofRule = findings.filter(({ rule }) => rule.toLowerCase() === bare(first).toLowerCase());
  if (ofRule.length > 0) return { chosen: ofRule, rest: others };
  const rules = listSome([...new Set(findings.map(({ rule }) => rule))].map(name), 10);
  const choice = rules ? `Name a finding's id or its rule (${rules})` : 'There is no new finding';
  return { chosen: refuse(`${choice}, as in ${DISMISS_USAGE}.`), rest };
}

export function dismiss(order: Order): Result {
  const findings = findingsSeen(order);
  if (!Array.isArray(findings)) return findings;
  const { chosen, rest } = chooseDismissed(order, findings);
  if (!Array.isArray(chosen)) return chosen;
  if (chosen.some(({ rule }) => rule === INVALID_POLICY)) {
    return refuse('An invalid config or rule would break every pull request. Push a repair.');
  }
  const reason = reasonOf(rest);
  if (reason) return accept(order, 'dismiss', chosen, reason);
  const usage = order.findingId ? '`/lookgate dismiss REASON`' : DISMISS_USAGE;
  return refuse(`Give a reason, for the record: ${usage}.`);
}

/** A word that may be meant as an id or a rule narrows an approval. A slip must not widen it. */
function chooseApproved(order: Order, findings: Finding[]): Finding[] | Result {
  const { findingId, inThread, conversation } = order;
  const words = order.words.flatMap((word) => word.toLowerCase().split(',')).map(bare);
  const ids = words.filter((word) => NEAR_ID.test(word));
  if (ids.length > 0) return byIds(ids, findings, conversation.head);
  if (findingId) return byIds([findingId], findings, conversation.head);
  const rules = words.filter((word) => APPROVABLE_RULES.includes(word));
  if (rules.length > 0) return findings.filter(({ rule }) => rules.includes(rule));
  return inThread ? refuse('This thread is about no finding. Name the ids to approve.') : findings;
}

export function approve(order: Order): Result {
  const findings = findingsSeen(order);
  if (!Array.isArray(findings)) return findings;
  const chosen = chooseApproved(order, findings);
  if (!Array.isArray(chosen)) return chosen;
  const changes = chosen.filter(needsApproval);
  const reason = reasonOf(takeIds(order.words).rest);
  if (changes.length > 0) return accept(order, 'approve', changes, reason);
  return refuse(
    `There is no visual change, change of policy or held step to approve here. To accept a defect, use ${DISMISS_USAGE}.`,
  );
}
