import { resolve } from 'node:path';
import { findProjectRoot } from '../change/repository.ts';
import { DEFAULT_OUT } from '../config/places.ts';
import type { Config } from '../config/schema.ts';
import { loadPolicy } from './policy/load.ts';

/** What a run with no change works in. Every path is absolute. */
export interface Project {
  cwd: string;
  root: string;
  config: Config;
  out: string;
}

/** Throws a UsageError for a mistake in the config or the rules. */
export async function loadProject(options: { cwd?: string; out?: string }): Promise<Project> {
  const cwd = resolve(options.cwd ?? '.');
  const root = await findProjectRoot(cwd);
  const { config } = await loadPolicy(root);
  return { cwd, root, config, out: resolve(cwd, options.out ?? DEFAULT_OUT) };
}
