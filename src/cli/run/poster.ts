import { type PosterOptions, poster } from '../../gate/posters.ts';
import type { OutputOptions } from '../options.ts';
import { outHere, runAndPrint } from './report.ts';

type Options = OutputOptions & Pick<PosterOptions, 'preview' | 'imageFormat'>;

export function runPoster(specs: string[], options: Options): Promise<number> {
  const { preview, imageFormat, format } = options;
  return runAndPrint(outHere(options), format, (run) =>
    poster({ ...run, specs, preview, imageFormat }),
  );
}
