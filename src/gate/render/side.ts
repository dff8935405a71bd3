// One side of an app, from its checkout to a site that a browser can enter.

import { join } from 'node:path';
import { prepareAccess } from '../../browser/access/access.ts';
import type { Access } from '../../browser/access/types.ts';
import type { Outside } from '../../browser/outside.ts';
import type { Side } from '../../change/change.ts';
import type { DesignConfig } from '../../config/designs.ts';
import type { OnProgress } from '../../report/schema.ts';
import type { App, RunningApp } from '../../site/app.ts';
import { bootApp } from '../../site/boot/boot.ts';
import { createVariables } from '../../site/boot/variables.ts';
import { waitForPreview } from '../../site/preview.ts';
import { isWithin } from '../../site/route-kinds.ts';
import type { RenderRequest } from './request.ts';

const PREVIEW_TIMEOUT_S = 900;
/** For a deployment that should be up already. */
const ANSWER_TIMEOUT_S = 30;

export interface OpenSide {
  app: App;
  running: RunningApp;
  access: Access;
  /** Such as `/shop`, or ''. */
  basePath: string;
  headers: Record<string, string>;
}

export interface SideContext {
  request: RenderRequest;
  outside: Outside;
  /** Those of the app at hand. */
  designs?: DesignConfig[];
  onProgress?: OnProgress;
}

export function logsIn({ config }: App): boolean {
  return Boolean(config.setup?.length || config.storageState);
}

/** The route with the app's base path before it, unless it has that already. */
export function withBasePath(basePath: string, route: string): string {
  return isWithin(basePath, route) ? route : basePath + route;
}

function headersOf({ config }: App, expand: RunningApp['expand']): Record<string, string> {
  const entries = Object.entries(config.headers ?? {});
  return Object.fromEntries(entries.map(([name, value]) => [name, expand(String(value))]));
}

async function reachDeployment(
  app: App,
  address: string,
  side: Side,
  { folders, commits }: RenderRequest,
): Promise<RunningApp> {
  const commit = commits[side];
  const { expand, mask } = await createVariables({ side, commit, env: app.config.env });
  const url = expand(address);
  const { version, timeout = PREVIEW_TIMEOUT_S } = app.config;
  const headers = headersOf(app, expand);
  // The base is mostly production, which is at the target's tip and not at the merge base.
  const isBound = side === 'head' || url.includes(commit);
  const wanted = isBound
    ? { commit, version, timeoutMs: timeout * 1000 }
    : { timeoutMs: Math.min(timeout, ANSWER_TIMEOUT_S) * 1000 };
  const { notes } = await waitForPreview({ url, headers, ...wanted });
  const { origin } = new URL(url);
  return {
    origin,
    folder: folders[side],
    expand,
    mask,
    notes,
    failure: () => undefined,
    close: async () => {},
  };
}

/** Undefined where a guess was wrong, and there is no site. Throws, having stopped what it started. */
export async function openSide(
  app: App,
  side: Side,
  { request, outside, onProgress }: SideContext,
): Promise<OpenSide | undefined> {
  const { folders, commits, userFolder, config } = request;
  const { url } = app.config;
  let step: string | undefined;
  const endStage = (): void => void (step && onProgress?.({ step, done: 1, total: 1 }));
  const running = url
    ? await reachDeployment(app, url, side, request)
    : await bootApp(app, {
        checkout: folders[side],
        side,
        commit: commits[side],
        onStage: (stage) => {
          if (app.isPlain) return;
          endStage();
          step = `${app.name || 'App'}, ${side}: ${stage}`;
          onProgress?.({ step, done: 0, total: 1 });
        },
      });
  endStage();
  if (!running) return undefined;
  try {
    const { origin, serving, expand } = running;
    const access = await prepareAccess({
      origin,
      config: app.config,
      // Both sides get the head's mocks, so that new data is no visual change.
      folder: join(folders.head, app.root),
      userFolder: userFolder && join(userFolder, app.root),
      isStatic: serving !== undefined && 'dir' in serving,
      expand,
      outside,
      timeoutMs: config.pageTimeout * 1000,
    });
    const basePath = (url ? new URL(expand(url)).pathname : serving?.basePath) ?? '';
    return {
      app,
      running,
      access,
      basePath: basePath.replace(/\/$/, ''),
      headers: headersOf(app, expand),
    };
  } catch (error) {
    await running.close();
    throw error;
  }
}

/** Opens the base by the first of `apps` that starts. Where none does, throws the first error. */
export async function openFirst(apps: App[], context: SideContext): Promise<OpenSide | undefined> {
  const errors: unknown[] = [];
  for (const app of apps) {
    try {
      const opened = await openSide(app, 'base', context);
      if (opened) return opened;
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
  return undefined;
}
