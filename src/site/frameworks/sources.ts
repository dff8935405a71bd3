import { posix } from 'node:path';
import { isVendored } from '../../config/paths.ts';
import { findPackage } from '../needs-build.ts';
import { isUnder } from '../routes.ts';
import { NEEDS_BUILD, type Survey } from '../survey.ts';
import { detectWebRoot } from '../web-root.ts';
import type { Project } from './project.ts';

/** What a project's committed HTML says about it. Paths start at the checkout. */
export interface Sources {
  /** Pages that a browser cannot show until they are built. */
  unbuilt: string[];
  /** A home page that works as it is. */
  home?: { path: string; hasCode: boolean };
}

const SIDE_FOLDER =
  /(^|[/_-])(examples?|samples?|demos?|templates?|starters?|fixtures?|tests?|testdata|e2e|playgrounds?|sandbox(es)?|bench(marks?)?)_*\/|(^|\/)(dev|(examples?|templates?|playground|e2e|tests?)-[^/]*|\.[^/]+)\//i;

/** Whether a file lies among examples, templates, tests or other people's code. */
export function isAside(path: string): boolean {
  return SIDE_FOLDER.test(path) || isVendored(path);
}

export function sourcesOf({ folder, root }: Project, survey: Survey): Sources {
  const isOwn = (path: string): boolean =>
    isUnder(root, path) &&
    !isAside(posix.relative(root, path)) &&
    (findPackage(folder, path) ?? '').length <= root.length;
  const unbuilt = [...survey.leftOut]
    .filter(([path, reason]) => reason === NEEDS_BUILD && isOwn(path))
    .map(([path]) => path);
  const pages = new Map([...survey.pages].filter(([path]) => isOwn(path)));
  const path = posix.join(detectWebRoot({ ...survey, pages }) ?? root, 'index.html');
  const markup = pages.get(path);
  return { unbuilt, home: markup && { path, hasCode: markup.code.length > 0 } };
}
