import { scan } from '../../gate/scan.ts';
import type { OutputOptions } from '../options.ts';
import { outHere, runAndPrint } from './report.ts';

interface ScanOptions extends OutputOptions {
  root?: string;
  widths?: [number, number];
  height?: number;
  cdp?: string;
}

export function runScan(targets: string[], options: ScanOptions): Promise<number> {
  const { root, widths, height, cdp, format } = options;
  return runAndPrint(outHere(options), format, (run) =>
    scan({ ...run, targets, root, widths, height, cdp }),
  );
}
