import type { Access } from '../../browser/access/types.ts';
import type { Outside } from '../../browser/outside.ts';
import type { Config } from '../../config/schema.ts';

/** A page that answers, until it is closed. */
export interface Place {
  url: string;
  /** Lookgate serves it, so its origin means nothing to the reader. */
  isServed: boolean;
  /** Where the app is mounted, such as `/shop`. */
  basePath?: string;
  access?: Access;
  isAnonymous?: boolean;
  /** Hides the values of the caller's variables. */
  mask?(text: string): string;
  close(): Promise<void>;
}

export interface Setting {
  cwd: string;
  project: string;
  config: Config;
  outside: Outside;
  out: string;
}
