import { resolve } from 'node:path';
import { type Change, openChange, WORKING_TREE } from '../change/change.ts';
import { DEFAULT_OUT } from '../config/places.ts';
import type { Config } from '../config/schema.ts';
import { clearInventory } from '../pages/inventory-files.ts';
import type { OnProgress, Report, Shard, View } from '../report/schema.ts';
import { loadPolicy, type Policy } from './policy/load.ts';
import type { TargetPolicy } from './policy/target.ts';
import { runToReport } from './run.ts';
import type { Step } from './steps/graph.ts';

export interface ChangeRunOptions {
  /** Any folder of the repository. Default: the current one. */
  cwd?: string;
  /** The change is measured from its merge base with this ref. Default: the default branch. */
  base?: string;
  /** Default: the working tree, with uncommitted and untracked files. */
  head?: string;
  /**
   * The target branch of a pull request. Config, rules and guidelines then come from its tip, and
   * what the change loosens is a finding. It is the default for `base`.
   */
  policy?: string;
  /** With `policy`: the change first sets Lookgate up, so its own config applies and does not block. */
  installing?: boolean;
  /** The debugging address of your own browser, whose login the pages then have. */
  cdp?: string;
  /** The folder for the report. Default: `.lookgate/out` in the repository. */
  out?: string;
  /** For a fix: seeks repairs in the live pages and posters, as each new finding's `proposals`. */
  repair?: boolean;
  /** For a fix: leaves in `out` what the pages and posters show, so that a fix cannot lose any of it. */
  inventory?: boolean;
  /** With `inventory`, for the proof of a fix: the places to photograph, where its defects were. */
  photograph?: View[];
  /** Has the last word on the config, where the machine is not the project's own. */
  restrict?: (config: Config) => Config;
  onProgress?: OnProgress;
}

export interface ChangeRun
  extends Policy,
    Pick<ChangeRunOptions, 'repair' | 'inventory' | 'photograph' | 'cdp'> {
  change: Change;
  /** Present where the policy is that of a target branch. */
  target?: TargetPolicy;
  /** When to stop seeking repairs, as by `Date.now()`. */
  repairUntil?: number;
  /** Leaves the model's review out. */
  withoutModel?: boolean;
  out: string;
  onProgress?: OnProgress;
}

async function policyFor(
  change: Change,
  installing = false,
): Promise<Policy & Pick<ChangeRun, 'target'>> {
  if (!change.commits.policy) return loadPolicy(change.root);
  const { loadTargetPolicy } = await import('./policy/target.ts');
  const target = await loadTargetPolicy(change, installing);
  return { config: target.config, rules: target.rules, target };
}

/** Opens a change with its policy, and removes its temporary files after the work. */
export async function withChange<T>(
  options: ChangeRunOptions,
  work: (run: ChangeRun) => Promise<T>,
): Promise<T> {
  const { cwd = process.cwd(), base, head, policy, installing, onProgress } = options;
  const change = await openChange({ cwd, base, head, policy });
  try {
    const out = options.out ? resolve(cwd, options.out) : resolve(change.root, DEFAULT_OUT);
    const { repair, inventory, photograph, cdp } = options;
    if (inventory) await clearInventory(out);
    const rules = await policyFor(change, installing);
    const config = options.restrict?.(rules.config) ?? rules.config;
    return await work({
      ...rules,
      config,
      change,
      out,
      repair,
      inventory,
      photograph,
      cdp,
      onProgress,
    });
  } finally {
    await change.close();
  }
}

export function reportOn(
  { change, config, out }: ChangeRun,
  steps: Step[],
  shard?: Shard,
): Promise<Report> {
  return runToReport(steps, config, out, {
    commits: { ...change.commits, policy: change.commits.policy ?? WORKING_TREE },
    shard,
    readSources: (paths) => change.readFiles('head', paths),
  });
}
