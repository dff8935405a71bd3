import type { RoutePattern, Serving } from '../app.ts';
import type { Project } from './project.ts';
import type { Sources } from './sources.ts';

/** The output that a build left as static files. `hints` are likely folders, from the root. */
type FindOutput = (hints?: string[]) => Promise<Serving | undefined>;

export interface Framework {
  name: string;
  detect(project: Project, sources: Sources): boolean;
  isGuessed?: boolean;
  /** Absent where there is nothing to build. */
  builder?: Builder;
  env?: Record<string, string>;
  /** Asked after the build. By default, the static files that it made. */
  serving?(project: Project, findOutput: FindOutput): Promise<Serving | undefined>;
  /** The routes that its conventions declare, without the base path. */
  routes?(project: Project): RoutePattern[];
  /** The base path that its config spells out, for when there is no build to learn it from. */
  basePath?(project: Project): string | undefined;
}

export interface Builder {
  /** Finds its command in a package script. Without it, only the `build` script will do. */
  pattern?: RegExp;
  /** Builds a project that has no script for it. */
  command?: string;
  /** It often stands beside a project's main work, which is what `build` then builds. */
  isSideline?: boolean;
  flags?(project: Project): string | undefined;
}

export const START_SCRIPT = 'HOST=127.0.0.1 npm start';

/** A command of an installed package, wherever a workspace has hoisted it. */
export function installed(command: string): string {
  return `npx --no-install ${command}`;
}
