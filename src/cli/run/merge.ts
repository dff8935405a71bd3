import { join, resolve } from 'node:path';
import { findRepositoryRoot } from '../../change/repository.ts';
import { mergeReports } from '../../gate/merge.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';

export async function runMerge(folders: string[], options: OutputOptions): Promise<number> {
  const cwd = process.cwd();
  const out = options.out
    ? resolve(options.out)
    : join((await findRepositoryRoot(cwd)) ?? cwd, DEFAULT_OUT);
  const report = await mergeReports({ folders, out, cwd });
  printReport(report, options.format, out);
  return exitCodeOf(report);
}
