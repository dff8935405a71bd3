import { resolve } from 'node:path';
import { scan } from '../../gate/scan.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

interface ScanOptions extends OutputOptions {
  root?: string;
  widths?: [number, number];
  height?: number;
  cdp?: string;
}

export async function runScan(targets: string[], options: ScanOptions): Promise<number> {
  const { root, widths, height, cdp, format } = options;
  const out = resolve(options.out ?? DEFAULT_OUT);
  const report = await withProgress((onProgress) =>
    scan({ targets, root, widths, height, cdp, out, onProgress }),
  );
  printReport(report, format, out);
  return exitCodeOf(report);
}
