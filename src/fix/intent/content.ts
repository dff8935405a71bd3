import { openReportFolder } from '../../gate/report-folder.ts';

/** Why the fixed pages show less than the head's. Both folders are of a check with `inventory`. */
export async function refuseLosses(
  headFolder: string,
  fixedFolder: string,
): Promise<string | undefined> {
  const [head, fixed] = await Promise.all([headFolder, fixedFolder].map(openReportFolder));
  const removed = fixed?.report.coverage.find(
    ({ subject, reason }) =>
      reason === 'the change removes it' &&
      head?.report.coverage.some((one) => one.subject === subject && one.state === 'checked'),
  );
  return removed && `it removes ${removed.subject}`;
}
