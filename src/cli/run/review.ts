import { resolve } from 'node:path';
import { review } from '../../gate/review.ts';
import { toJson } from '../../output/json.ts';
import { count, plainLine } from '../../output/plain.ts';
import { EXIT_CODE, exitCodeOf } from '../../report/verdict.ts';
import type { OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';
import { outAtRoot } from './report.ts';

interface ReviewOptions extends OutputOptions {
  base?: string;
  head?: string;
  policy?: string;
  tasks?: string;
  results?: string;
}

/** Standard output holds only the paths, so that a script can loop over them. */
function printTasks(written: string[], format: OutputOptions['format']): void {
  if (format === 'json') process.stdout.write(toJson({ written }));
  else for (const path of written) console.log(plainLine(path));
  const next = 'Answer each as it says, then run this again with --results in place of --tasks.';
  console.error(
    written.length > 0
      ? `Wrote ${count(written.length, 'task')}. ${next}`
      : 'The change has nothing to review, so there are no tasks.',
  );
}

export async function runReview(options: ReviewOptions): Promise<number> {
  const { base, head, policy, format } = options;
  const out = await outAtRoot(options);
  const tasks = options.tasks && resolve(options.tasks);
  const results = options.results && resolve(options.results);
  const result = await withProgress((onProgress) =>
    review({ base, head, policy, tasks, results, out, onProgress }),
  );
  if ('written' in result) {
    printTasks(result.written, format);
    return EXIT_CODE.pass;
  }
  printReport(result, format, out);
  return exitCodeOf(result);
}
