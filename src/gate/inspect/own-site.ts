// The project's own site, started from the working tree as the gate would start it.

import { openChange, WORKING_TREE } from '../../change/change.ts';
import { findCommit, findRepositoryRoot, openRepository } from '../../change/repository.ts';
import { UsageError } from '../../report/errors.ts';
import { type App, BootFailure } from '../../site/app.ts';
import { isForGuests } from '../../site/route-kinds.ts';
import { findPairs } from '../render/pairs.ts';
import type { RenderRequest } from '../render/request.ts';
import { logsIn, type OpenSide, openSide, withBasePath } from '../render/side.ts';
import type { InspectOptions } from './inspection.ts';
import type { Place, Setting } from './setting.ts';

const REMEDY = 'Give the address of a running server, an HTML file, or a folder with --root.';

interface Tree {
  folder: string;
  commits: RenderRequest['commits'];
  close(): Promise<void>;
}

/** Without what git ignores, as the gate sees it. A project with no commit is taken as it lies. */
async function openTree(project: string): Promise<Tree> {
  const isTracked = await findRepositoryRoot(project);
  if (!isTracked || !(await findCommit(await openRepository(project), 'HEAD'))) {
    const commits = { base: WORKING_TREE, head: WORKING_TREE };
    return { folder: project, commits, close: async () => {} };
  }
  const change = await openChange({ cwd: project, base: 'HEAD' });
  try {
    return { folder: await change.checkout('head'), commits: change.commits, close: change.close };
  } catch (error) {
    await change.close();
    throw error;
  }
}

async function chooseApp(request: RenderRequest, name?: string): Promise<App | undefined> {
  const apps = (await findPairs(request)).flatMap(({ head }) => head ?? []);
  if (name === undefined) return apps[0];
  const app = apps.find((one) => one.name === name || one.root === name);
  if (app) return app;
  const names = apps.map((one) => one.name || '.').join(', ') || 'none';
  throw new UsageError('bad-target', `No app is named ${name}. This project has: ${names}.`);
}

function placeOn({ app, running, access, basePath }: OpenSide, target: string): Place {
  const route = app.isPlain ? target : withBasePath(basePath, target);
  return {
    url: running.origin + route,
    isServed: !app.config.url,
    basePath,
    access,
    isAnonymous: logsIn(app) && isForGuests(route),
    mask: running.mask,
    close: () => running.close(),
  };
}

export async function openOwnSite(
  { target, app: name, onProgress }: InspectOptions,
  { project, config, outside, out }: Setting,
): Promise<Place> {
  const tree = await openTree(project);
  try {
    const head = tree.folder;
    const request: RenderRequest = {
      folders: { base: head, head },
      commits: tree.commits,
      userFolder: project,
      renames: {},
      changedPaths: [],
      changes: [],
      config,
      out,
    };
    const app = await chooseApp(request, name);
    const side = app && (await openSide(app, 'head', { request, outside, onProgress }));
    if (!side) {
      const cause = `${target} is no file, and this project has no site with it as a route.`;
      throw new UsageError('bad-target', `${cause} ${REMEDY}`);
    }
    const place = placeOn(side, target);
    return { ...place, close: () => place.close().finally(() => tree.close()) };
  } catch (error) {
    await tree.close();
    throw error instanceof BootFailure ? new UsageError('no-boot', error.message) : error;
  }
}
