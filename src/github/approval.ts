import { CONTRACT, NEEDS_APPROVAL, POLICY_CHANGE, VISUAL_CHANGE } from '../checks/ids.ts';
import type { Finding } from '../report/schema.ts';

export const APPROVABLE_RULES = [VISUAL_CHANGE, POLICY_CHANGE, NEEDS_APPROVAL];

/** Whether a finding is a change to look at and approve, not a defect. */
export function needsApproval({ rule, fingerprint }: Finding): boolean {
  // Only an assertion that the change withdraws has one.
  return APPROVABLE_RULES.includes(rule) || (rule === CONTRACT && fingerprint !== undefined);
}
