// The steps that write a report. Each leaves one whatever goes wrong, and none holds the token.

import { existsSync } from 'node:fs';
import { setOutput } from '@actions/core';
import { checkAndSuggest } from '../../fix/suggest.ts';
import { check } from '../../gate/check.ts';
import { writeReportFolder } from '../../output/folder.ts';
import { formatText } from '../../output/text.ts';
import { assembleReport } from '../../report/assemble.ts';
import { messageOf } from '../../report/errors.ts';
import type { Report, Severity } from '../../report/schema.ts';
import { cacheFolder } from '../../sandbox/cache.ts';
import { incompleteReport, mergeParts, writeReport } from '../parts.ts';
import { changeOf, type Plan, type PlannedChange, readPlan } from './plan.ts';
import { logAsText, ownFolder } from './runner.ts';

export type Work = (change: PlannedChange, out: string) => Promise<Report>;

function writeIncomplete(
  { change, head, out }: Plan,
  step: string,
  reason: string,
): Promise<Report> {
  const commits = 'problem' in change ? { head } : { ...change, head };
  return writeReport(out, incompleteReport(commits, step, reason));
}

export async function makeReport(plan: Plan, step: string, work: Work): Promise<Report> {
  const { change, out } = plan;
  if ('problem' in change) return writeIncomplete(plan, 'fetch', change.problem);
  try {
    return await work(changeOf(plan), out);
  } catch (error) {
    return writeIncomplete(plan, step, messageOf(error));
  }
}

async function runPart(step: string, work: Work): Promise<void> {
  const report = await makeReport(readPlan(), step, work);
  const countNew = (wanted: Severity): number =>
    report.findings.filter(({ status, severity }) => status === 'new' && severity === wanted)
      .length;
  logAsText(formatText(report));
  setOutput('verdict', report.verdict);
  setOutput('errors', countNew('error'));
  setOutput('warnings', countNew('warning'));
}

export async function render(): Promise<void> {
  const { missing } = readPlan();
  await runPart('render', async (change, out) => {
    const checked = await checkAndSuggest({ ...change, only: ['pages', 'posters', 'steps'], out });
    if (missing.length === 0) return checked;
    const report = assembleReport([checked, { findings: [], coverage: missing }], checked);
    await writeReportFolder(out, report);
    return report;
  });
  setOutput('cached', existsSync(cacheFolder()));
}

export function review(): Promise<void> {
  return runPart('review', (change, out) => check({ ...change, only: ['review'], out }));
}

export function merge(): Promise<void> {
  return runPart('merge', (change, out) => mergeParts(ownFolder('parts'), change, out));
}
