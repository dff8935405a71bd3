import type { ChangeRun } from '../gate/change-run.ts';
import { openReportFolder, writePictures } from '../gate/report-folder.ts';
import { prepareReportFolder, writeReportFolder } from '../output/folder.ts';
import {
  clearInventory,
  listInventory,
  readInventoryFile,
  writeInventoryFile,
} from '../pages/inventory-files.ts';
import { UsageError } from '../report/errors.ts';
import type { Report } from '../report/schema.ts';

function requireRound(dir: string, { fix, commits }: Report, { change }: ChangeRun): void {
  if (!fix) {
    throw new UsageError('bad-report', `${dir} is not the report of a fix. Start the fix again.`);
  }
  if (commits?.head === change.commits.head && commits.base === change.commits.base) return;
  throw new UsageError(
    'stale-report',
    `${dir} is the report of another change: its head is ${commits?.head} and its base ${commits?.base}. Start the fix again.`,
  );
}

/** Moves what a round left in an untrusted folder to the run's own, which may be the same. */
export async function resumeFrom(dir: string, run: ChangeRun): Promise<Report> {
  const folder = await openReportFolder(dir);
  requireRound(dir, folder.report, run);
  const inventory = new Map<string, Buffer | undefined>();
  for (const name of await listInventory(dir)) {
    inventory.set(name, await readInventoryFile(dir, name));
  }
  await prepareReportFolder(run.out);
  await clearInventory(run.out);
  for (const [name, content] of inventory) {
    if (content) await writeInventoryFile(run.out, name, content);
  }
  await writePictures(run.out, folder);
  await writeReportFolder(run.out, folder.report);
  return folder.report;
}
