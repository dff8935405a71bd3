import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openReportFolder } from '../../gate/report-folder.ts';
import { incompleteReport, writeReport } from '../../github/parts.ts';
import { formatJson } from '../../output/json.ts';
import type { Commits } from '../sandbox/task.ts';

/**
 * Gives a gate's sandbox that did not end by itself a report that says why. The gate writes its own
 * only after its last step, so a whole one with something to repair was cut short in the suggestions.
 */
export async function settleCutShort(folder: string, commits: Commits, why: string): Promise<void> {
  const { findRepairable, notSuggested } = await import('../../fix/suggest.ts');
  const { report } = (await openReportFolder(folder).catch(() => undefined)) ?? {};
  if (report && findRepairable(report).length > 0) {
    report.coverage.push(notSuggested(why));
    await writeFile(join(folder, 'report.json'), formatJson(report));
    return;
  }
  await rm(folder, { recursive: true, force: true });
  await writeReport(folder, incompleteReport(commits, 'render', why));
}
