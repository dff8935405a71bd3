import { join, resolve } from 'node:path';
import { findRepositoryRoot } from '../../change/repository.ts';
import { review } from '../../gate/review.ts';
import { toJson } from '../../output/json.ts';
import { count, plainLine } from '../../output/plain.ts';
import { EXIT_CODE, exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';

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
  const cwd = process.cwd();
  // Outside a repository, `review` itself says so.
  const root = (await findRepositoryRoot(cwd)) ?? cwd;
  const out = options.out ? resolve(options.out) : join(root, DEFAULT_OUT);
  const tasks = options.tasks && resolve(options.tasks);
  const results = options.results && resolve(options.results);
  const result = await withProgress((onProgress) =>
    review({ cwd, base, head, policy, tasks, results, out, onProgress }),
  );
  if ('written' in result) {
    printTasks(result.written, format);
    return EXIT_CODE.pass;
  }
  printReport(result, format, out);
  return exitCodeOf(result);
}
