import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from './find.ts';
import { readMarkup } from './markup.ts';
import { findReferencedFile, findRouteFile, routeOf } from './routes.ts';

interface DeadLink {
  /** The page that the link led to on the base. */
  target: string;
  /** The page that has the link, its file, and the link's line. */
  route: string;
  path: string;
  line: number;
}

export interface Side {
  folder: string;
  site: Site;
}

/** Links in the head's pages that led to a page on the base, and now lead to nothing. */
export async function findDeadLinks(base: Side, head: Side): Promise<DeadLink[]> {
  const isGone = (route: string): boolean => !findRouteFile(head.folder, head.site.dir, route);
  const gone = new Set(base.site.routes.filter(isGone));
  const dead: DeadLink[] = [];
  for (const route of gone.size > 0 ? head.site.routes : []) {
    const path = findRouteFile(head.folder, head.site.dir, route);
    if (!path) continue;
    const html = await readFile(join(head.folder, path), 'utf8');
    const pathOnBase = `${base.site.dir}${routeOf(head.site.dir, path)}`.replace(/^\//, '');
    for (const link of new Set(readMarkup(html).links)) {
      const was = findReferencedFile(base.folder, base.site.dir, pathOnBase, link);
      const target = was && routeOf(base.site.dir, was);
      if (!target || !gone.has(target)) continue;
      if (findReferencedFile(head.folder, head.site.dir, path, link)) continue;
      const line = html
        .split('\n')
        .findIndex((text) => /href|src/i.test(text) && text.includes(link));
      dead.push({ target, route, path, line: Math.max(line, 0) + 1 });
    }
  }
  return dead;
}
