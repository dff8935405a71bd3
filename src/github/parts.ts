// A pull request is checked in two parts: the review, and the render, which runs its code.

import { join } from 'node:path';
import { type JudgeOptions, judgeReport } from '../gate/judge.ts';
import { mergeReports, readReportFolder } from '../gate/merge.ts';
import { failedStep } from '../gate/steps/graph.ts';
import { prepareReportFolder, writeReportFolder } from '../output/folder.ts';
import { assembleReport } from '../report/assemble.ts';
import type { Report } from '../report/schema.ts';

interface KnownCommits {
  head: string;
  base?: string;
  policy?: string;
}

/** Stands for a part that gave no report, and says why. */
export function incompleteReport(commits: KnownCommits, step: string, reason: string): Report {
  const { head, base = 'unknown', policy = 'unknown' } = commits;
  return assembleReport([failedStep(step, reason)], {
    failOn: 'error',
    mode: 'gate',
    commits: { base, head, policy },
    trace: [],
  });
}

export async function writeReport(folder: string, report: Report): Promise<Report> {
  await prepareReportFolder(folder);
  await writeReportFolder(folder, report);
  return report;
}

/** Joins the folders `review` and `render` of `parts`, and judges them by the target's policy. */
export function mergeParts(parts: string, change: JudgeOptions, out: string): Promise<Report> {
  return mergeReports({
    cwd: parts,
    // The first report sets the base, so it is the one that no project code could write.
    folders: ['review', 'render'],
    out,
    expect: { head: change.head },
    tolerant: true,
    async judge(report) {
      // The merge has told of a review that cannot be used.
      const review = await readReportFolder(join(parts, 'review')).catch(() => undefined);
      return judgeReport(report, { ...change, review });
    },
  });
}
