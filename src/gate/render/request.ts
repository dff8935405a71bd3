import type { Side } from '../../change/change.ts';
import type { Config } from '../../config/schema.ts';
import type { Scenario } from '../../contract/contract.ts';
import type { Shard, View } from '../../report/schema.ts';
import type { FileHunks } from './sources.ts';

/** Plain data, so that rendering can run apart from the rest of the gate. */
export interface RenderRequest {
  /** The two checkouts. */
  folders: Record<Side, string>;
  commits: Record<Side, string>;
  /** The user's own tree, for files that git ignores. */
  userFolder?: string;
  /** Old paths by new path. */
  renames: Record<string, string>;
  /** Every path that the change adds, edits or removes. */
  changedPaths: string[];
  /** The changed files, for blame. */
  changes: FileHunks[];
  config: Config;
  /** The base's own config, where that says how its app runs. */
  baseConfig?: Config;
  /** Routes that only the target branch lists. A branch may be older than they are. */
  optionalPages?: string[];
  /** Designs that only the target branch lists, whose files or pages the head may lack. */
  optionalDesigns?: Config['designs'];
  contracts?: Scenario[];
  /** Checks the pages that the change cannot have touched too. */
  allPages?: boolean;
  /** Checks only this share of each app's pages. */
  shard?: Shard;
  /** Seeks repairs in the live pages. */
  repair?: boolean;
  repairUntil?: number;
  /** Leaves in `out` what the head's pages show. */
  inventory?: boolean;
  /** With `inventory`: photographs these places, in place of those of the new findings. */
  photograph?: View[];
  /** For a trial: visits this many pages of an app, and as many again that they lead to. */
  sample?: number;
  /** The debugging address of the user's own browser. */
  cdp?: string;
  out: string;
}
