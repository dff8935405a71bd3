import { join, posix, relative } from 'node:path';
import { toPosix } from '../../config/paths.ts';
import { findProject } from '../install/project.ts';
import type { Project } from './project.ts';
import { isAside } from './sources.ts';

const USUAL_FOLDER =
  /^(apps\/[^/]+|([^/]+\/)?([\w.]+[-_.])?(web|webapp|webui|website|www|site|front-?end|client|clientapp|ui|app|dashboard|admin)|docs?)$/i;

function listMembers(folder: string, root: string): string[] {
  const { packages } = findProject(folder, join(folder, root));
  return packages.map(({ dir }) => toPosix(relative(folder, dir)));
}

/** The folders in which an app is looked for, the top first. */
export function listRoots(top: Project): string[] {
  const usual = top
    .list('{*,*/*}/package.json')
    .map((path) => posix.dirname(path))
    .filter((root) => USUAL_FOLDER.test(root));
  const members = ['', ...usual].flatMap((root) => listMembers(top.folder, root));
  return [...new Set(['', ...usual, ...members])].filter((root) => !isAside(`${root}/`)).sort();
}
