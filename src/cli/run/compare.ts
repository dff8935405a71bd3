import type { CompareOptions } from '../../gate/compare/options.ts';
import { compare } from '../../gate/compare.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import type { OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { outHere } from './report.ts';

type Options = OutputOptions &
  Pick<CompareOptions, 'selector' | 'designSelector' | 'width' | 'root' | 'save' | 'cdp'>;

export async function runCompare(design: string, page: string, options: Options): Promise<number> {
  const { format, ...rest } = options;
  const out = outHere(options);
  const report = await compare({ ...rest, design, page, out });
  printReport(report, format, out);
  return exitCodeOf(report);
}
