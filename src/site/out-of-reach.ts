// Files that a page's scripts do not load, even under a name that they work out.

import { posix } from 'node:path';
import { PAPERWORK } from './reach.ts';

export const SCRIPT = /\.[cm]?js$/i;
const SHELL_SCRIPT = /\.(sh|bash|ps1|bat)$/i;
/** Bundles for both Node and browsers ask for such modules too, but not at the start of a line. */
const NEEDS_NODE =
  /^(?:import\s[^\n;]*\bfrom\s*|(?:const|let|var)\s[^\n;=]*=\s*require\()["'](?:node:\w+|fs|child_process)["'/]/m;
/** Such a site shows its README without naming it. */
const SHOWS_DOCUMENTS = /docsify|flatdoc|markdown|\.(md|txt)\b/i;
/** Every way to bring in code, and a script of another host, whose text is unknown. */
const MAY_LOAD_CODE =
  /import|require|fetch|XMLHttp|Worker|Worklet|register|create[A-Z]|clone|write|HTML|Attribute|\.src\b|["'`]src["'`]|src\s*=\s*["']?(https?:)?\/\//;

/** `code` is the text of all that runs on the pages. For files that none of it names. */
export function isOutOfReach(
  path: string,
  read: (path: string) => Buffer,
  code: string[],
): boolean {
  const isIn = (pattern: RegExp): boolean => code.some((text) => pattern.test(text));
  if (SCRIPT.test(path)) return NEEDS_NODE.test(read(path).toString()) || !isIn(MAY_LOAD_CODE);
  const isPaper = PAPERWORK.test(posix.basename(path)) && /^[^.]+$|\.(md|txt)$/i.test(path);
  return (isPaper || SHELL_SCRIPT.test(path)) && !isIn(SHOWS_DOCUMENTS);
}
