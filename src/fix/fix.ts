import { join } from 'node:path';
import { WORKING_TREE } from '../change/change.ts';
import { PATCH_NAME, writeReportFolder } from '../output/folder.ts';
import type { Fix, Report } from '../report/schema.ts';
import { commitFix, parentOf, requireFreeBranch } from './branch.ts';
import { chooseFindings } from './choose.ts';
import { checkHead, withReapedChange } from './gate.ts';
import { askForFixes } from './model/ask.ts';
import { type FixOptions, withRounds } from './round.ts';

export type { FixOptions } from './round.ts';

/**
 * Runs the gate, then puts the fixes that it can prove in one commit on a new branch. The working
 * tree, the index and all other branches stay as they are. Throws a UsageError for bad input.
 */
export function fix(options: FixOptions = {}): Promise<Report> {
  return withReapedChange(options, async (run) => {
    const { change, out } = run;
    if (options.branch !== undefined) await requireFreeBranch(change.root, options.branch);
    const parent = await parentOf(change);
    // A branch may move while the rounds run.
    const { commits } = change;
    const pinned = { ...commits, head: commits.head === WORKING_TREE ? undefined : commits.head };
    const head = await checkHead(run, true);

    const chosen = chooseFindings(head.findings, options.ids);
    const { report, proof } = await withRounds(run, head, chosen, async ({ play }) => {
      let round = await play(head);
      while (round.report.fix?.outcomes.some(({ isOpen }) => isOpen)) {
        const asked = await askForFixes({ ...options, ...pinned, out, folder: out });
        const hasNews = asked.fix?.outcomes.some(({ untried }) => untried);
        round = hasNews ? await play(asked) : { ...round, report: asked };
      }
      return round;
    });
    if (!proof) return report;

    const place = { parent, name: options.branch, patch: join(out, PATCH_NAME) };
    const committed = { ...(report.fix as Fix), ...(await commitFix(change, proof, place)) };
    const result = { ...report, fix: committed };
    await writeReportFolder(out, result);
    return result;
  });
}
