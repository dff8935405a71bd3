import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { check } from '../../gate/check.ts';
import type { Report } from '../../report/schema.ts';
import { blocks, EXIT_CODE } from '../../report/verdict.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import { printReport } from '../print.ts';
import { withProgress } from '../progress.ts';
import { createDemoRepository, DEMO_BASE, DEMO_COMMIT } from './repository.ts';

const PLANTED_RULES = ['page-overflow', 'page-error', 'no-debugger'];

const INTRODUCTION = `A small shop has a new commit: "${DEMO_COMMIT}".
It looks harmless on a laptop. Running \`lookgate check\` on it…
`;

async function checkBadChange(out: string): Promise<Report> {
  const scratch = await createScratch();
  try {
    await createDemoRepository(scratch.dir);
    console.log(INTRODUCTION);
    return await withProgress((onProgress) =>
      check({ cwd: scratch.dir, base: DEMO_BASE, head: 'HEAD', out, onProgress }),
    );
  } finally {
    await scratch.remove();
  }
}

export async function runDemo(options: { out: string }): Promise<number> {
  const out = resolve(options.out);
  const report = await checkBadChange(out);
  printReport(report, 'text', out);

  const blocking = report.findings.filter((finding) => blocks(finding, report.failOn));
  const missed = PLANTED_RULES.filter((rule) => !blocking.some((found) => found.rule === rule));
  if (missed.length > 0) {
    console.error(`\nThe gate should also have found ${missed.join(', ')}. Run: lookgate doctor`);
    return EXIT_CODE.incomplete;
  }
  console.log(`
The gate caught the change, as it should. See the pictures:
  ${pathToFileURL(join(out, 'report.html'))}
Then try \`lookgate check\` in a repository of your own.`);
  return EXIT_CODE.pass;
}
