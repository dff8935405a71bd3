import { join, resolve } from 'node:path';
import { findRepositoryRoot } from '../../change/repository.ts';
import type { ChangeRunOptions } from '../../gate/change-run.ts';
import { check } from '../../gate/check.ts';
import type { Report } from '../../report/schema.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions, type Step } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

interface CheckOptions extends OutputOptions {
  base?: string;
  head?: string;
  policy?: string;
  only?: Step[];
  allPages?: boolean;
  suggest?: boolean;
  cdp?: string;
}

/** Does work on the current repository's change, prints its Report and returns the exit code. */
export async function runOnChange(
  options: OutputOptions,
  work: (place: ChangeRunOptions) => Promise<Report>,
): Promise<number> {
  const cwd = process.cwd();
  // Outside a repository, the work itself says so.
  const root = (await findRepositoryRoot(cwd)) ?? cwd;
  const out = options.out ? resolve(options.out) : join(root, DEFAULT_OUT);
  const report = await withProgress((onProgress) => work({ cwd, out, onProgress }));
  printReport(report, options.format, out);
  return exitCodeOf(report);
}

export async function runCheck(options: CheckOptions): Promise<number> {
  const { base, head, policy, only, allPages, suggest, cdp } = options;
  const gate = suggest ? (await import('../../fix/suggest.ts')).checkAndSuggest : check;
  return runOnChange(options, (place) =>
    gate({ ...place, base, head, policy, only, allPages, cdp }),
  );
}
