import type { Settings } from '../settings.ts';

/** Commit ids, all of which the repository holds. */
export interface Commits {
  base: string;
  head: string;
  policy: string;
}

/** All that runs a project's code. `gate` is the pages, posters and steps, with proved suggestions. */
export type SandboxTask =
  { kind: 'gate'; commits: Commits } | { kind: 'fix'; commits: Commits; ids: string[] };

export interface SandboxOptions {
  settings: Settings;
  /** A git repository with no credentials in it. The sandbox can only read it. */
  repository: string;
  /** Gets the report folder, which is untrusted. For a later round of a fix, it holds the last one. */
  out: string;
  /** Names the pull request. Whatever is cached serves it alone. */
  cacheScope: string;
  signal: AbortSignal;
}

export type SandboxResult =
  | { state: 'done'; cpuMs?: number; peakBytes?: number }
  /** `unavailable`: no code was run. `stopped`: it passed a limit. The reason is for the check. */
  | {
      state: 'unavailable' | 'stopped' | 'crashed';
      reason: string;
      cpuMs?: number;
      peakBytes?: number;
    };
