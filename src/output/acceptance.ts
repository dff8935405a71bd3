// contract.md: what each contract expected, and what was measured.

import type { ContractRun, Finding, Report } from '../report/schema.ts';
import { code, prose } from './markdown-text.ts';
import { count } from './plain.ts';

export const ACCEPTANCE_MARK = '<!-- Written by Lookgate -->';

type Check = ContractRun['checks'][number];

const SIGNS: Record<Check['result'], string> = { passed: '[x]', failed: '[ ]', 'not run': '[ ]' };

function formatCheck(check: Check, findings: Finding[]): string {
  const { name, line, expected, measured, result } = check;
  const finding = findings.find(({ id }) => id === check.finding);
  const image = finding?.views.find((view) => view.image)?.image;
  const outcome = finding?.status === 'existing' ? 'failed, as on the base' : result;
  return [
    `- ${SIGNS[result]} **${outcome}**, line ${line}${name ? `: ${prose(name)}` : ''}`,
    `  - Expected: ${prose(expected)}`,
    ...(measured ? [`  - Measured: ${prose(measured)}`] : []),
    ...(finding && image ? [`  - [Picture of finding ${finding.id}](${image})`] : []),
  ].join('\n');
}

function formatRun(
  { path, title, route, width, checks }: ContractRun,
  findings: Finding[],
): string {
  const lines = checks.map((check, index) => {
    const heading = check.step === checks[index - 1]?.step ? '' : `\n### ${prose(check.step)}\n\n`;
    return heading + formatCheck(check, findings);
  });
  return [`## ${prose(title)}\n`, `${code(path)} on ${code(route)}, at ${width} px`, ...lines].join(
    '\n',
  );
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? [`## ${title}`, items.map((item) => `- ${item}`).join('\n')] : [];
}

export function formatAcceptance(report: Report): string {
  const { contracts = [], findings, coverage, commits, verdict } = report;
  const checks = contracts.flatMap((run) => run.checks);
  const passed = checks.filter(({ result }) => result === 'passed').length;
  const routes = new Set(contracts.map(({ route }) => route));
  const others = findings
    .filter(({ id }) => !checks.some((check) => check.finding === id))
    .filter(({ status, views }) => status === 'new' && views.some(({ route }) => routes.has(route)))
    .map(({ rule, severity, message }) => `${severity} ${code(rule)}: ${prose(message)}`);
  const left = coverage
    .filter(({ kind, state }) => kind === 'contract' && state !== 'checked')
    .map(({ subject, state, reason = '' }) => `${code(subject)} ${state}: ${prose(reason)}`);
  const blocks = [
    ACCEPTANCE_MARK,
    '# Acceptance record',
    `${passed} of ${count(checks.length, 'check')} passed${commits ? ` on ${code(commits.head)}` : ''}. The run's verdict: **${verdict}**.`,
    ...contracts.map((run) => formatRun(run, findings)),
    ...section('Other findings on these pages', others),
    ...section('Not run', left),
  ];
  return `${blocks.join('\n\n')}\n`;
}
