// A step with `approval: true` is a finding, which a maintainer accepts as any change to approve.

import { hash } from 'node:crypto';
import type { Change } from '../../change/change.ts';
import { listTree } from '../../change/store.ts';
import { NEEDS_APPROVAL } from '../../checks/ids.ts';
import { matchGlobs } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';
import { type StepConfig, waitsOf } from '../../config/steps.ts';
import { listSome } from '../../output/plain.ts';
import { findingId } from '../../report/id.ts';
import type { Finding, Report, Trace } from '../../report/schema.ts';
import { canonical } from '../policy/differences.ts';
import { decide, hasChanged, skipReasonOf, Unknown } from './conditions.ts';
import { LEFT_OUT } from './graph.ts';

export const HELD = "it waits for a maintainer's approval";
const ADVICE =
  'There is nothing to fix, and a local run cannot approve. On the pull request, someone with write access comments `/lookgate approve`';

/** Undefined where none of the step's own paths changed. */
export async function approvalFinding(
  step: StepConfig,
  change: Change,
  decision: boolean | Unknown,
): Promise<Finding | undefined> {
  if (!step.approval || (step.paths && !hasChanged(change, step.paths))) return undefined;
  const isCovered = step.paths ? matchGlobs(step.paths) : () => true;
  const files = change.files.filter(({ path, oldPath = path }) => [path, oldPath].some(isCovered));
  // From the tree, which has a submodule's commit too.
  const tree = await listTree(change.store, change.headObject);
  const entries = new Map(tree.map((entry) => [entry.path, entry]));
  const approved = files.map(({ path, oldPath }) => [path, oldPath, entries.get(path)]);
  const names = listSome(files.map(({ path }) => path)) || 'no file';
  const doubt =
    decision instanceof Unknown ? `. Its condition cannot be decided: ${decision.why}` : '';
  return {
    id: findingId(NEEDS_APPROVAL, step.id),
    rule: NEEDS_APPROVAL,
    severity: 'error',
    status: 'new',
    message: `The step ${step.id} waits for a maintainer to approve the change to ${names}${doubt}`,
    advice: ADVICE,
    edits: [],
    views: [],
    fingerprint: hash('sha256', canonical([step, approved])),
  };
}

async function judgeApproval(
  step: StepConfig,
  change: Change,
  review: Report | undefined,
): Promise<Finding | undefined> {
  const decision = step.if ? decide(step.if, { change, earlier: new Map() }) : true;
  if (skipReasonOf(step.if ?? '', decision)) return undefined;
  const own = review?.coverage.find(({ kind, subject }) => kind === 'step' && subject === step.id);
  if (!own || own.reason === LEFT_OUT) return approvalFinding(step, change, decision);
  const id = findingId(NEEDS_APPROVAL, step.id);
  const told = review?.findings.find((one) => one.id === id && one.rule === NEEDS_APPROVAL);
  if (told || own.state === 'skipped') return told;
  return approvalFinding(step, change, decision);
}

function heldEntry(step: StepConfig, claimed: Trace | undefined): Trace {
  if (claimed?.state === 'failed') return claimed;
  return { step: step.id, needs: waitsOf(step), ms: 0, ...claimed, state: 'held', reason: HELD };
}

/** The report with the approvals that git and `review` call for, in place of those that it claims. */
export async function judgeApprovals(
  report: Report,
  change: Change,
  config: Config,
  review?: Report,
): Promise<Report> {
  const findings = report.findings.filter(
    ({ rule, fingerprint }) => rule !== NEEDS_APPROVAL || fingerprint === undefined,
  );
  const coverage = [...report.coverage];
  const trace = [...report.trace];
  for (const step of config.steps.filter(({ approval }) => approval)) {
    const finding = await judgeApproval(step, change, review);
    if (!finding) continue;
    findings.push(finding);
    if (!step.run && !step.prompt)
      coverage.push({ kind: 'step', subject: step.id, state: 'checked' });
    const at = trace.findIndex((entry) => entry.step === step.id);
    trace[at < 0 ? trace.length : at] = heldEntry(step, trace[at]);
  }
  return { ...report, findings, coverage, trace };
}
