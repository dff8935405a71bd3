import type { Config } from '../config/schema.ts';
import { prepareReportFolder, writeReportFolder } from '../output/folder.ts';
import { assembleReport } from '../report/assemble.ts';
import type { Report } from '../report/schema.ts';
import { awaitingShards } from '../report/shard.ts';
import { addCode, type ReadSources } from './finding-code.ts';
import { runSteps, type Step } from './steps/graph.ts';

/** Runs the steps and leaves their Report in `out`. */
export async function runToReport(
  steps: Step[],
  config: Config,
  out: string,
  {
    commits,
    shard,
    readSources,
  }: Pick<Report, 'commits' | 'shard'> & { readSources?: ReadSources } = {},
): Promise<Report> {
  await prepareReportFolder(out);
  const { outcomes, trace } = await runSteps(steps);
  if (shard) outcomes.push({ findings: [], coverage: [awaitingShards(shard)] });
  const report = assembleReport(outcomes, {
    failOn: config.failOn,
    mode: config.mode,
    commits,
    shard,
    trace,
  });
  if (readSources) await addCode(report.findings, readSources);
  await writeReportFolder(out, report);
  return report;
}
