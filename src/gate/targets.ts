// The pages that a user names: addresses, files and folders.

import { stat } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StackFrame } from '../browser/log.ts';
import { toPosix } from '../config/paths.ts';
import { UsageError } from '../report/errors.ts';
import type { Location } from '../report/schema.ts';
import { listPages } from '../site/find.ts';
import { findRouteFile, isInside } from '../site/routes.ts';
import type { Server } from '../site/serve.ts';

/** A page on the web, or a file under a web root. */
export type Target = { url: URL } | { root: string; route: string };

export async function expand(
  target: string,
  cwd: string,
  webRoot: string | undefined,
): Promise<Target[]> {
  if (/^https?:\/\//i.test(target)) {
    if (URL.canParse(target)) return [{ url: new URL(target) }];
    throw new UsageError(
      'bad-target',
      `${target} is not a valid address. Check its host and port.`,
    );
  }
  const path = target.startsWith('file:') ? fileURLToPath(target) : resolve(cwd, target);
  const entry = await stat(path).catch(() => {
    const remedy =
      'Give an HTML file, a folder, or an address that starts with http:// or https://';
    throw new UsageError('bad-target', `${target} does not exist. ${remedy}.`);
  });
  const root = webRoot ?? (entry.isDirectory() ? path : dirname(path));
  if (!isInside(root, path)) {
    throw new UsageError(
      'bad-target',
      `${target} is outside the web root ${root}. Give a --root that holds it.`,
    );
  }
  const prefix = toPosix(`/${relative(root, path)}`).replace(/\/$/, '');
  const routes = entry.isDirectory()
    ? (await listPages(path)).map((page) => prefix + page)
    : [prefix];
  if (routes.length === 0) {
    throw new UsageError(
      'bad-target',
      `${target} holds no HTML page. Build the site first, or give its output folder.`,
    );
  }
  return routes.map((route) => ({ root, route }));
}

/** Finds a script's file in the project. `servers` are by their web root. */
export function locatorOf(
  servers: Map<string, Server>,
  project: string,
): (frame: StackFrame) => Location | undefined {
  return ({ url, line }) => {
    const { origin, pathname } = new URL(url);
    const [root] = [...servers].find(([, server]) => server.origin === origin) ?? [];
    const file = root && findRouteFile(root, '', decodeURIComponent(pathname));
    return file
      ? { path: toPosix(relative(project, resolve(root, file))), line, endLine: line }
      : undefined;
  };
}
