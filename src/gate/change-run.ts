import { resolve } from 'node:path';
import { type Change, openChange, WORKING_TREE } from '../change/change.ts';
import type { OnProgress, Report } from '../report/schema.ts';
import type { Step } from './graph.ts';
import { loadPolicy, type Policy } from './policy.ts';
import { DEFAULT_OUT, runToReport } from './run.ts';

export interface ChangeRunOptions {
  /** Any folder of the repository. Default: the current one. */
  cwd?: string;
  /** The change is measured from its merge base with this ref. Default: the default branch. */
  base?: string;
  /** Default: the working tree, with uncommitted and untracked files. */
  head?: string;
  /** The folder for the report. Default: `.lookgate/out` in the repository. */
  out?: string;
  onProgress?: OnProgress;
}

export interface ChangeRun extends Policy {
  change: Change;
  out: string;
  onProgress?: OnProgress;
}

/** Opens a change with its policy, and removes its temporary files after the work. */
export async function withChange<T>(
  options: ChangeRunOptions,
  work: (run: ChangeRun) => Promise<T>,
): Promise<T> {
  const { cwd = process.cwd(), base, head, onProgress } = options;
  const change = await openChange({ cwd, base, head });
  try {
    const out = options.out ? resolve(cwd, options.out) : resolve(change.root, DEFAULT_OUT);
    return await work({ ...(await loadPolicy(change.root)), change, out, onProgress });
  } finally {
    await change.close();
  }
}

export function reportOn({ change, config, out }: ChangeRun, steps: Step[]): Promise<Report> {
  return runToReport(steps, config, out, { ...change.commits, policy: WORKING_TREE });
}
