import type { Finding } from '../../report/schema.ts';

export interface EditedFile {
  path: string;
  /** Absent for a file that the change adds. */
  base?: string;
  head: string;
  fixed: string;
}

/** Why these edits are no fix of the finding, where their text alone tells. */
export function refuseEdits(files: EditedFile[], finding: Finding): string | undefined {
  const reverted = files.find(({ base, head, fixed }) => fixed === base && fixed !== head);
  if (reverted && finding.views.length > 0) return `it reverts the change of ${reverted.path}`;
  return undefined;
}
