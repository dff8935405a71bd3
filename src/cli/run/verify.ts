import { resolve } from 'node:path';
import { verify } from '../../gate/verify.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

interface VerifyOptions extends OutputOptions {
  url?: string;
  root?: string;
  lint?: boolean;
  cdp?: string;
}

export async function runVerify(contracts: string[], options: VerifyOptions): Promise<number> {
  const { url, root, lint, cdp, format } = options;
  const out = resolve(options.out ?? DEFAULT_OUT);
  const report = await withProgress((onProgress) =>
    verify({ contracts, url, root, lint, cdp, out, onProgress }),
  );
  printReport(report, format, out);
  return exitCodeOf(report);
}
