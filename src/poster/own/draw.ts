// Draws and checks a project's own HTML and SVG posters. They are pages of one size, with scripts
// and files of their own, so they get a page's tab and not the studio's.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { createOutside } from '../../browser/outside.ts';
import { createTabPool } from '../../browser/pool.ts';
import type { Config } from '../../config/schema.ts';
import { conditionsOf, createSettings } from '../../pages/settings.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { PosterResult } from '../../report/schema.ts';
import { foldersAround } from '../../site/routes.ts';
import { type Extras, type Server, serveFolder } from '../../site/serve.ts';
import { encode, IMAGE_FORMATS, type ImageFormat } from '../pixels.ts';
import { failedPoster, type Rendered, statusOf } from '../render.ts';
import { findingsOfOwnPoster } from './findings.ts';
import { type Inspection, inspectOwnPoster } from './inspect.ts';
import { loadOwnPoster, type WebRoot } from './load.ts';
import { measurementsOf } from './measurements.ts';

/** The folders that frameworks serve as they are. */
const WEB_ROOT = /(^|\/)(public|static)$/;

interface Version {
  projectRoot: string;
  /** From the project's root, with forward slashes. */
  path: string;
}

interface OwnPosterJob extends Version {
  /** Of its picture, without the extension. */
  name: string;
  /** The report's folder. */
  out: string;
  format?: ImageFormat;
  /** The same poster before the change. */
  base?: Version;
}

export interface OwnPosters {
  /** A poster that cannot be drawn is `failed`, in its result and its coverage. */
  draw(job: OwnPosterJob): Promise<Rendered>;
  close(): Promise<void>;
}

async function save(job: OwnPosterJob, name: string, { png }: Inspection): Promise<string> {
  const { out, format = 'png' } = job;
  const image = `posters/${name}.${IMAGE_FORMATS[format]}`;
  await mkdir(join(out, 'posters'), { recursive: true });
  await writeFile(join(out, image), await encode(png, format));
  return image;
}

/** Starts a browser only for the first poster. */
export function openOwnPosters(config: Config): OwnPosters {
  const settings = createSettings(config, {});
  const pool = createTabPool({
    ...conditionsOf(config),
    outside: createOutside(config.network.block),
    timeoutMs: config.pageTimeout * 1000,
  });
  const roots = new Map<string, Promise<WebRoot & Server>>();

  function serve(projectRoot: string, dir: string): Promise<WebRoot & Server> {
    const folder = join(projectRoot, dir);
    const extras: Extras = new Map();
    const root =
      roots.get(folder) ??
      serveFolder(folder, projectRoot, { extras }).then((server) => ({
        ...server,
        folder,
        extras,
      }));
    roots.set(folder, root);
    return root;
  }

  async function inspect({ projectRoot, path }: Version, name: string): Promise<Inspection> {
    const dir = foldersAround(path).find((folder) => WEB_ROOT.test(folder)) ?? '';
    const root = await serve(projectRoot, dir);
    return pool.use('head', { hidesScrollbars: true }, async (tab) => {
      await loadOwnPoster(tab, root, posix.join('/', path.slice(dir.length)), name);
      return inspectOwnPoster(tab, settings);
    });
  }

  async function drawOrThrow(job: OwnPosterJob): Promise<Rendered> {
    const { projectRoot, path, name, out } = job;
    const start = performance.now();
    const head = await inspect(job, path);
    // Where the base cannot be drawn, nothing is known to be old.
    const base = job.base && (await inspect(job.base, path).catch(() => undefined));
    const source = await readFile(join(projectRoot, path), 'utf8');
    const findings = await findingsOfOwnPoster({ path, source, head, base }, settings, out);
    const poster: PosterResult = {
      path,
      status: statusOf(findings),
      image: await save(job, name, head),
      ...(base && { base: { image: await save(job, `${name}.before`, base) } }),
      ...(await measurementsOf(head)),
      findings: findings.map(({ id }) => id),
      ms: Math.round(performance.now() - start),
    };
    return { poster, findings, coverage: { kind: 'poster', subject: path, state: 'checked' } };
  }

  return {
    draw: (job) =>
      drawOrThrow(job).catch((error: unknown) => {
        if (error instanceof UsageError) throw error;
        return failedPoster(job.path, messageOf(error));
      }),
    async close() {
      await pool.close();
      const servers = await Promise.allSettled(roots.values());
      await Promise.all(servers.map((each) => each.status === 'fulfilled' && each.value.close()));
    },
  };
}
