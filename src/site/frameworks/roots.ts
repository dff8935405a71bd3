import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { type Project, parseJson } from './project.ts';
import { isAside } from './sources.ts';

const USUAL_FOLDER =
  /^(apps\/[^/]+|([^/]+\/)?([\w.]+[-_.])?(web|webapp|webui|website|www|site|front-?end|client|clientapp|ui|app|dashboard|admin)|docs?)$/i;

const globsSchema = z
  .union([
    z.array(z.string()),
    z.object({ packages: z.array(z.string()) }).transform(({ packages }) => packages),
  ])
  .catch([]);

function matchMembers(top: Project): (root: string) => boolean {
  const globs = [
    top.manifest.workspaces,
    parseDocument(top.read('pnpm-workspace.yaml')).toJS(),
    parseJson(top.read('lerna.json')),
  ].flatMap((list) => globsSchema.parse(list));
  const tidy = (glob: string): string => posix.join(glob.replace(/^!/, ''), '.').replace(/\/$/, '');
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(tidy);
  return picomatch(wanted, { ignore: globs.filter((glob) => glob.startsWith('!')).map(tidy) });
}

/** The folders in which an app is looked for, the top first. */
export function listRoots(top: Project): string[] {
  const isMember = matchMembers(top);
  const roots = top
    .list('*/**/package.json')
    .filter((path) => !isAside(path))
    .map((path) => posix.dirname(path))
    .filter((root) => isMember(root) || USUAL_FOLDER.test(root));
  return ['', ...roots];
}
