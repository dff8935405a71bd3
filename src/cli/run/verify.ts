import { verify } from '../../gate/verify.ts';
import type { OutputOptions } from '../options.ts';
import { outHere, runAndPrint } from './report.ts';

interface VerifyOptions extends OutputOptions {
  url?: string;
  root?: string;
  lint?: boolean;
  cdp?: string;
}

export function runVerify(contracts: string[], options: VerifyOptions): Promise<number> {
  const { url, root, lint, cdp, format } = options;
  return runAndPrint(outHere(options), format, (run) =>
    verify({ ...run, contracts, url, root, lint, cdp }),
  );
}
