// What a change does to its own gate, from the merge base to the head, as findings.

import { hash } from 'node:crypto';
import type { Change } from '../../change/change.ts';
import { INVALID_POLICY, POLICY_CHANGE } from '../../checks/ids.ts';
import type { FileMistake } from '../../config/yaml.ts';
import { findingId } from '../../report/id.ts';
import type { Finding } from '../../report/schema.ts';
import { blocks } from '../../report/verdict.ts';
import type { Reading } from '../../review/sources.ts';
import { canonical } from '../policy/differences.ts';
import { rulesOf } from '../policy/files.ts';
import type { TargetPolicy } from '../policy/target.ts';
import { findConfigLoosenings } from './config.ts';
import { findContractChanges } from './contracts.ts';
import { findGuidelineLoosenings } from './guidelines.ts';
import type { Loosening } from './loosening.ts';
import { findMarkLoosenings } from './marks.ts';
import { findRuleLoosenings } from './rules.ts';
import { findSuppressions } from './suppressions.ts';
import { findWorkflowChanges } from './workflows.ts';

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

/** Nothing tells what an invalid policy asked for, so the whole of its repair is approved. */
function findRepair({ repaired, head }: TargetPolicy): Loosening[] {
  if (!repaired) return [];
  const { path, line = 1 } = repaired;
  const isKept = [head.configFile, ...head.ownRules].some((file) => file?.path === path);
  return [
    {
      subject: ['repair'],
      value: [head.config, rulesOf(head)],
      message: `The policy on the target branch is invalid, so this change was checked by its own. ${repaired.message}`,
      place: isKept ? { path, line } : undefined,
    },
  ];
}

/** `reading` spares reading the change again. */
export async function findPolicyFindings(
  change: Change,
  policy: TargetPolicy,
  reading?: Reading,
): Promise<Finding[]> {
  const contracts = await findContractChanges(change);
  const loosenings = await Promise.all([
    contracts.loosenings,
    findRepair(policy),
    findConfigLoosenings(policy),
    findRuleLoosenings(policy),
    findGuidelineLoosenings(change, policy),
    findMarkLoosenings(change),
    findWorkflowChanges(change),
    findSuppressions(change, policy, reading),
  ]);
  const findings = loosenings.flat().map(toFinding);
  return [
    ...[...policy.mistakes, ...contracts.mistakes].map(invalidFinding),
    ...(policy.installing ? findings.map((finding) => asNotice(finding, policy)) : findings),
  ];
}
