// What the parts of booting an app hand to each other. Paths start at the checkout and use `/`.

import type { AppConfig } from '../config/app.ts';

/** Static files, or a server. */
export type Serving = (
  | {
      dir: string;
      /** The file in `dir` that answers every route without a file, in a single-page app. */
      fallback?: string;
    }
  | {
      /** A shell command that listens on `$PORT`. */
      start: string;
    }
) & {
  /** Where the app is mounted, such as `/shop`. Routes include it. */
  basePath?: string;
};

/** A route that the source declares. */
export interface RoutePattern {
  /** Such as `/pricing`, `/blog/:slug`, `/docs/*path`, `/#/users/:id?` or a story's address. */
  pattern: string;
  /** The file that declares it. */
  file?: string;
}

/** One app on one side: its config, with what detection adds. */
export interface App {
  /** Its name in the config, or its root, or ''. The same on both sides. */
  name: string;
  root: string;
  /** With the top-level keys filled in, and each `off` still in it. */
  config: AppConfig;
  /** Such as `Next.js`. Absent where only the config says how it runs. */
  framework?: string;
  /** Nothing is installed, built or started: the committed files are the site. */
  isPlain: boolean;
  /** Weak evidence found it, so a build that yields no page means that there is no site. */
  isGuessed: boolean;
  /** Whether JavaScript packages are installed, where the config has no `install`. */
  hasPackages: boolean;
  /** Variables that its framework needs. The config's win. */
  env: Record<string, string>;
  /** Shell commands, run in `root`. `runScript` words a package script for the package manager. */
  build(runScript: (script: string, args?: string) => string): string[];
  /** Asked after the build. Undefined where it left nothing to serve. */
  serving(folder: string): Promise<Serving | undefined>;
  /** Asked after the build. A deployment has no `serving`, and may lie under any `basePath`. */
  routes(folder: string, serving: Serving | undefined, basePath?: string): Promise<RoutePattern[]>;
}

/** An app that answers. */
export interface RunningApp {
  origin: string;
  /** Where it was built. */
  folder: string;
  /** Absent for a deployment. */
  serving?: Serving;
  /** Fills in `$NAME` in a value of its config. Throws a BootFailure for a missing variable. */
  expand(text: string): string;
  /** Hides the values of the caller's variables. */
  mask(text: string): string;
  /** For the coverage. */
  notes: string[];
  /** Why its server or a service has ended, if one has. */
  failure(): string | undefined;
  close(): Promise<void>;
}

export type BootStage =
  'variables' | 'install' | 'services' | 'prepare' | 'build' | 'start' | 'preview';

/** The message says what failed, with the log's telling lines and the config to add. */
export class BootFailure extends Error {
  constructor(
    readonly stage: BootStage,
    message: string,
    /** All that the command printed, without colours or secrets. */
    readonly log: string = '',
  ) {
    super(message);
  }
}
