import { resolve } from 'node:path';
import { type PosterOptions, poster } from '../../gate/posters.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

type Options = OutputOptions & Pick<PosterOptions, 'preview' | 'imageFormat'>;

export async function runPoster(specs: string[], options: Options): Promise<number> {
  const { preview, imageFormat, format } = options;
  const out = resolve(options.out ?? DEFAULT_OUT);
  const report = await withProgress((onProgress) =>
    poster({ specs, preview, imageFormat, out, onProgress }),
  );
  printReport(report, format, out);
  return exitCodeOf(report);
}
