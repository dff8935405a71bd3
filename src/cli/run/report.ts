// What the commands that make a Report share: its folder, progress, printing and the exit code.

import { join, resolve } from 'node:path';
import { findProjectRoot } from '../../change/repository.ts';
import { DEFAULT_OUT } from '../../config/places.ts';
import type { OnProgress, Report } from '../../report/schema.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import type { Format, OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

/** A command with no change writes to the current folder. */
export function outHere({ out = DEFAULT_OUT }: OutputOptions): string {
  return resolve(out);
}

/** A command on a change writes to the repository's root, wherever it is run. */
export async function outAtRoot({ out }: OutputOptions): Promise<string> {
  return out ? resolve(out) : join(await findProjectRoot(process.cwd()), DEFAULT_OUT);
}

/** Does the work, prints its Report and returns the exit code. */
export async function runAndPrint(
  out: string,
  format: Format,
  work: (run: { out: string; onProgress: OnProgress }) => Promise<Report>,
): Promise<number> {
  const report = await withProgress((onProgress) => work({ out, onProgress }));
  printReport(report, format, out);
  return exitCodeOf(report);
}
