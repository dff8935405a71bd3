import { join, resolve } from 'node:path';
import { findRepositoryRoot } from '../change/repository.ts';
import { check } from '../gate/check.ts';
import { exitCodeOf } from '../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions, type Step } from './options.ts';
import { printReport } from './print.ts';
import { withProgress } from './progress.ts';

interface CheckOptions extends OutputOptions {
  base?: string;
  head?: string;
  policy?: string;
  only?: Step[];
  allPages?: boolean;
}

export async function runCheck(options: CheckOptions): Promise<number> {
  const { base, head, policy, only, allPages, format } = options;
  const cwd = process.cwd();
  // Outside a repository, `check` itself says so.
  const root = (await findRepositoryRoot(cwd)) ?? cwd;
  const out = options.out ? resolve(options.out) : join(root, DEFAULT_OUT);
  const report = await withProgress((onProgress) =>
    check({ cwd, base, head, policy, only, allPages, out, onProgress }),
  );
  printReport(report, format, out);
  return exitCodeOf(report);
}
