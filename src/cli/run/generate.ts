import { resolve } from 'node:path';
import { type GenerateOptions, generate } from '../../gate/generate.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

type Options = OutputOptions & Pick<GenerateOptions, 'kind' | 'vision'>;

export async function runGenerate(brief: string, options: Options): Promise<number> {
  const { kind, vision, format } = options;
  const out = resolve(options.out ?? DEFAULT_OUT);
  const report = await withProgress((onProgress) =>
    generate({ brief, kind, vision, out, onProgress }),
  );
  printReport(report, format, out);
  return exitCodeOf(report);
}
