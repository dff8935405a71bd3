import { mergeReports } from '../../gate/merge.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import type { OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { outAtRoot } from './report.ts';

export async function runMerge(folders: string[], options: OutputOptions): Promise<number> {
  const out = await outAtRoot(options);
  const report = await mergeReports({ folders, out });
  printReport(report, options.format, out);
  return exitCodeOf(report);
}
