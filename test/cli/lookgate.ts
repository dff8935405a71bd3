import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface Place {
  cwd: string;
  env?: Record<string, string | undefined>;
}

/** Runs the built command, so `npm run build` comes first. */
export function lookgate(args: string[], { cwd, env }: Place) {
  return execa(process.execPath, [MAIN, ...args], { cwd, env, reject: false });
}
