// What a change does to its own gate, from the merge base to the head, as findings.

import { hash } from 'node:crypto';
import type { Change } from '../change/change.ts';
import { POLICY_CHANGE } from '../checks/ids.ts';
import type { FileMistake } from '../config/yaml.ts';
import { findingId } from '../report/id.ts';
import type { Finding } from '../report/schema.ts';
import { blocks } from '../report/verdict.ts';
import { canonical, type Loosening } from './loosening.ts';
import { findConfigLoosenings } from './loosening-config.ts';
import { INVALID_POLICY, type TargetPolicy } from './target-policy.ts';

const APPROVE =
  'If this is meant, someone with write access accepts it by commenting `/lookgate approve`. Otherwise undo it';
const INSTALLING =
  'Nothing to do: this change sets Lookgate up. From the next one on, such a change waits for `/lookgate approve`';

function toFinding({ subject, value, message, place }: Loosening): Finding {
  return {
    id: findingId(POLICY_CHANGE, ...subject),
    rule: POLICY_CHANGE,
    severity: 'error',
    status: 'new',
    message,
    advice: APPROVE,
    ...(place && { location: { ...place, endLine: place.line } }),
    edits: [],
    views: [],
    // Whole, since the author chooses the value and could search for a short hash's twin.
    fingerprint: hash('sha256', canonical([subject, value])),
  };
}

/** The change that sets Lookgate up is not red for that, even where warnings block. */
function asNotice(finding: Finding, { config }: TargetPolicy): Finding {
  const notice: Finding = { ...finding, severity: 'warning', advice: INSTALLING };
  return blocks(notice, config.failOn) ? { ...notice, status: 'dismissed' } : notice;
}

function invalidFinding({ path, line = 1, problem }: FileMistake): Finding {
  return {
    id: findingId(INVALID_POLICY, path),
    rule: INVALID_POLICY,
    severity: 'error',
    status: 'new',
    message: `${path} is invalid: ${problem}`,
    advice: 'Correct it. Once merged, it would stop every check on the target branch',
    location: { path, line, endLine: line },
    edits: [],
    views: [],
  };
}

export async function findPolicyFindings(
  _change: Change,
  policy: TargetPolicy,
): Promise<Finding[]> {
  const loosenings = findConfigLoosenings(policy);
  const findings = loosenings.map(toFinding);
  return [
    ...policy.mistakes.map(invalidFinding),
    ...(policy.installing ? findings.map((finding) => asNotice(finding, policy)) : findings),
  ];
}
