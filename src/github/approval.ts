import { POLICY_CHANGE, VISUAL_CHANGE } from '../checks/ids.ts';
import type { Finding } from '../report/schema.ts';

export const APPROVABLE_RULES = [VISUAL_CHANGE, POLICY_CHANGE];

/** Whether a finding is a change to look at and approve, not a defect. */
export function needsApproval({ rule }: Finding): boolean {
  return APPROVABLE_RULES.includes(rule);
}
