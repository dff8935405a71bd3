// What a round tells of each finding.

import { INVALID_POLICY, NEEDS_APPROVAL, POLICY_CHANGE, VISUAL_CHANGE } from '../checks/ids.ts';
import type { Finding, FixOutcome } from '../report/schema.ts';
import type { Proof } from './prover.ts';

/** Findings that only a revert, or an edit that a fix may not make, could end. */
const FOR_A_PERSON: Record<string, string> = {
  [VISUAL_CHANGE]: 'A change of look is no defect: keep it if it is meant',
  [POLICY_CHANGE]: 'A change of policy needs an approval, not a fix',
  [NEEDS_APPROVAL]: 'A held step needs an approval, not a fix',
  [INVALID_POLICY]: 'A fix never edits the config, rules or contracts',
};

export function isFixable({ rule }: Finding): boolean {
  return !Object.hasOwn(FOR_A_PERSON, rule);
}

export function openOutcome({ id }: Finding): FixOutcome {
  return { id, state: 'unfixed', refused: [], isOpen: true };
}

/** The outcome after a round, from the one before it with this round's refusals. */
export function conclude(earlier: FixOutcome, finding: Finding, proof?: Proof): FixOutcome {
  const { id, refused } = earlier;
  const closed = { id, refused, isOpen: false };
  const own = proof?.candidates.find((candidate) => candidate.finding === finding);
  if (own) {
    const others = refused.filter(({ edits }) => edits !== own.proposal.edits);
    return { ...closed, state: 'fixed', fix: own.proposal, refused: others };
  }
  if (!isFixable(finding))
    return { ...closed, state: 'unfixed', reason: FOR_A_PERSON[finding.rule] };
  if (proof?.ended.includes(id)) {
    const [only, ...more] = proof.candidates;
    const cause = more.length > 0 ? "Another finding's fix" : `The fix of ${only?.finding.id}`;
    return { ...closed, state: 'fixed', reason: `${cause} ends it too` };
  }
  const isOpen = earlier.isOpen || earlier.untried !== undefined || earlier.state === 'fixed';
  const reason = isOpen ? refused.at(-1)?.reason : earlier.reason;
  return { id, state: 'unfixed', reason: reason ?? 'No repair was found', refused, isOpen };
}
