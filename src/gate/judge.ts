import { type Change, openChange } from '../change/change.ts';
import { isAncestor } from '../change/commits.ts';
import { INVALID_POLICY, POLICY_CHANGE, VISUAL_CHANGE } from '../checks/ids.ts';
import { assembleReport } from '../report/assemble.ts';
import { UsageError } from '../report/errors.ts';
import type { Finding, Outcome, Report, Severity } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import { addCode } from './finding-code.ts';
import { findPolicyFindings } from './loosening/findings.ts';
import type { Policy } from './policy/load.ts';
import { loadTargetPolicy } from './policy/target.ts';
import { judgeApprovals } from './steps/approvals.ts';
import { failedStep } from './steps/graph.ts';

export interface JudgeOptions {
  /** Any folder of the repository. Its working tree is not read. */
  cwd: string;
  /** The target branch. */
  policy: string;
  /** Default: the target branch. In a merge queue, the commit on which the group was built. */
  base?: string;
  head: string;
  /** The change first sets Lookgate up. */
  installing?: boolean;
  /** The report of the part that ran no project code. Only its word lifts an approval's condition. */
  review?: Report;
}

type Judgement = Pick<Report, 'failOn' | 'mode' | 'trace'> & { outcomes: Outcome[] };

/**
 * The severity that the policy gives every finding of a rule. Page checks, the model and linters
 * have none: they lower a finding that they are unsure of, and a report does not say when.
 */
function fixedSeverity(id: string, { config, rules }: Policy): Severity | undefined {
  if (id === VISUAL_CHANGE && config.visual === 'approve') return 'error';
  const rule = rules.find((candidate) => candidate.id === id && !candidate.prose);
  const severity = rule && (config.rules[id] ?? rule.severity);
  return severity === 'off' ? undefined : severity;
}

function raise(finding: Finding, policy: Policy): Finding {
  const severity = fixedSeverity(finding.rule, policy) ?? finding.severity;
  return SEVERITY_RANK[severity] > SEVERITY_RANK[finding.severity]
    ? { ...finding, severity }
    : finding;
}

async function applyPolicy(
  report: Report,
  change: Change,
  { installing = false, review }: JudgeOptions,
): Promise<Judgement> {
  const claimed = report.findings.filter(
    ({ rule }) => rule !== POLICY_CHANGE && rule !== INVALID_POLICY,
  );
  const { coverage, contracts, posters } = report;
  try {
    const policy = await loadTargetPolicy(change, installing);
    const approved = await judgeApprovals(
      { ...report, findings: claimed },
      change,
      policy.config,
      review,
    );
    const ofPolicy = await findPolicyFindings(change, policy);
    await addCode(ofPolicy, (paths) => change.readFiles('head', paths));
    const findings = [...approved.findings.map((finding) => raise(finding, policy)), ...ofPolicy];
    return {
      failOn: policy.config.failOn,
      mode: policy.config.mode,
      trace: approved.trace,
      outcomes: [{ findings, coverage: approved.coverage, contracts, posters }],
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // An invalid policy still gets a report, so that the pull request says why it is red.
    const outcomes = [
      { findings: claimed, coverage, contracts, posters },
      failedStep('policy', error.message),
    ];
    return { failOn: 'error', mode: 'gate', trace: report.trace, outcomes };
  }
}

/** Works out again, from git alone, all in a report that the policy decides. Runs no project code. */
export async function judgeReport(report: Report, options: JudgeOptions): Promise<Report> {
  const { cwd, policy, base, head } = options;
  const change = await openChange({ cwd, policy, base, head });
  try {
    const { outcomes, failOn, mode, trace } = await applyPolicy(report, change, options);
    const commits = { ...change.commits, policy: change.commits.policy ?? policy };
    if (report.commits && report.commits.head !== commits.head) {
      outcomes.push(
        failedStep('report', `it is of ${report.commits.head}, not of ${commits.head}`),
      );
    }
    // Against a later base, the change's own defects would count as old.
    if (report.commits && /^[0-9a-f]+$/.test(report.commits.base)) {
      const { base: claimed } = report.commits;
      if (!(await isAncestor(change.root, claimed, commits.base))) {
        outcomes.push(failedStep('report', `its base is ${claimed}, not ${commits.base}`));
      }
    }
    return assembleReport(outcomes, { failOn, mode, commits, trace });
  } finally {
    await change.close();
  }
}
