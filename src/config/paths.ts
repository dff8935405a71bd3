import { sep } from 'node:path';
import picomatch from 'picomatch';
import { guardGlobs } from './glob-guard.ts';

const VENDORED_FOLDER =
  /(^|\/)(node_modules|bower_components|jspm_packages|vendors?|third[-_]?party|site-packages|\.yarn)\//i;

/** Whether a file lies in a folder that by convention holds other people's code. */
export function isVendored(path: string): boolean {
  return VENDORED_FOLDER.test(path);
}

/** Whether a poster is the project's own HTML or SVG, and not a spec. */
export function isOwnPoster(path: string): boolean {
  return /\.(html?|svg)$/i.test(path);
}

/** A path of this system, written with `/` as in git and in a report. */
export function toPosix(path: string): string {
  return path.replaceAll(sep, '/');
}

function withContents(glob: string): string[] {
  const bare = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  // As in .gitignore, `*.ts` means at any depth.
  if (/^\*[^/]*$/.test(glob)) return [`**/${glob}`];
  return bare === '' ? ['**'] : [bare, `${bare}/**`];
}

/**
 * Tests paths from the repository's root against globs. A folder stands for everything in it, and
 * a glob that starts with `!` is an exception to the others.
 */
export function matchGlobs(globs: string[]): (path: string) => boolean {
  const wanted = globs.filter((glob) => !glob.startsWith('!')).flatMap(withContents);
  const exceptions = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const ignore = exceptions.flatMap(withContents);
  const matches = picomatch(wanted, { dot: true, ignore });
  return guardGlobs([...wanted, ...ignore], (path) => matches(path));
}
