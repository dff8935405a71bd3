import { POLICY_CHANGE, VISUAL_CHANGE } from '../checks/ids.ts';
import type { Finding } from '../report/schema.ts';

/** Whether a finding is a change to look at and approve, not a defect. */
export function needsApproval({ rule }: Finding): boolean {
  return rule === VISUAL_CHANGE || rule === POLICY_CHANGE;
}
