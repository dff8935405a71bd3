import { type GenerateOptions, generate } from '../../gate/generate.ts';
import type { OutputOptions } from '../options.ts';
import { outHere, runAndPrint } from './report.ts';

type Options = OutputOptions & Pick<GenerateOptions, 'kind' | 'vision'>;

export function runGenerate(brief: string, options: Options): Promise<number> {
  const { kind, vision, format } = options;
  return runAndPrint(outHere(options), format, (run) => generate({ ...run, brief, kind, vision }));
}
