// From what a user names to an address that answers.

import { stat } from 'node:fs/promises';
import { join, posix, relative, resolve } from 'node:path';
import { toPosix } from '../../config/paths.ts';
import { UsageError } from '../../report/errors.ts';
import { isInside, urlOf } from '../../site/routes.ts';
import { serveFolder } from '../../site/serve.ts';
import { expand, type Target } from '../targets.ts';
import type { InspectOptions } from './inspection.ts';
import type { Place, Setting } from './setting.ts';

const entryAt = (path: string) => stat(path).catch(() => undefined);

/** `/home` and `/media` may be folders of this machine as well as routes of the site. */
async function isRoute(target: string, { project }: Setting): Promise<boolean> {
  if (!target.startsWith('/')) return false;
  if (target === '/') return true;
  const entry = await entryAt(target);
  if (!entry) return true;
  if (entry.isFile() || isInside(project, target)) return false;
  return !(await entryAt(join(target, 'index.html')));
}

async function serve(root: string, addressOn: (origin: string) => string): Promise<Place> {
  const server = await serveFolder(root);
  return { url: addressOn(server.origin), isServed: true, close: () => server.close() };
}

export async function openPlace(options: InspectOptions, setting: Setting): Promise<Place> {
  const { target } = options;
  const root = options.root && resolve(setting.cwd, options.root);
  if (root && !(await entryAt(root))?.isDirectory()) {
    throw new UsageError('bad-target', `${options.root} is not a folder. Correct --root.`);
  }
  if (await isRoute(target, setting)) {
    if (root) return serve(root, (origin) => origin + target);
    const { openOwnSite } = await import('./own-site.ts');
    return openOwnSite(options, setting);
  }
  const [first] = (await expand(target, setting.cwd, root)) as [Target];
  if ('url' in first) return { url: first.url.href, isServed: false, close: async () => {} };
  const path = resolve(setting.cwd, target);
  const hasIndex = await entryAt(join(path, 'index.html'));
  const route = hasIndex ? posix.join('/', toPosix(relative(first.root, path)), '/') : first.route;
  return serve(first.root, (origin) => urlOf(origin, route));
}
