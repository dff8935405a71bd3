import { relative, resolve } from 'node:path';
import { toPosix } from '../config/paths.ts';
import type { PageJob } from '../pages/pages.ts';
import { UsageError } from '../report/errors.ts';
import type { OnProgress, Outcome, Report } from '../report/schema.ts';
import { urlOf } from '../site/routes.ts';
import { type Server, serveFolder } from '../site/serve.ts';
import { onDisk } from './finding-code.ts';
import { loadProject } from './project.ts';
import { runToReport } from './run.ts';
import { expand, locatorOf } from './targets.ts';

export interface ScanOptions {
  /** Addresses, HTML files and folders. */
  targets: string[];
  cwd?: string;
  /** The web root of files and folders. Default: a folder itself, or the folder of a file. */
  root?: string;
  /** Default: 320 to 1400. */
  widths?: [number, number];
  height?: number;
  /** Refuses every request to another origin. */
  offline?: boolean;
  /** The debugging address of your own browser, whose login the pages then have. */
  cdp?: string;
  /** The folder for the report. Default: `.lookgate/out`. */
  out?: string;
  onProgress?: OnProgress;
}

/** The page checks with no base: every defect is new. Throws a UsageError for bad input. */
export async function scan(options: ScanOptions): Promise<Report> {
  const { widths, height, onProgress } = options;
  if (options.targets.length === 0)
    throw new UsageError('bad-target', 'Give an address, a file or a folder to scan.');
  const { cwd, root: project, config, out } = await loadProject(options);
  const webRoot = options.root && resolve(cwd, options.root);
  const targets = (
    await Promise.all(options.targets.map((target) => expand(target, cwd, webRoot)))
  ).flat();

  const servers = new Map<string, Server>();

  async function run(): Promise<Outcome> {
    const jobs = new Map<string, PageJob>();
    const places = new Set(
      targets.map((target) => ('url' in target ? target.url.origin : target.root)),
    );
    for (const target of targets) {
      if ('url' in target) {
        const { href, origin } = target.url;
        jobs.set(href, { route: places.size > 1 ? href : href.slice(origin.length), head: href });
        continue;
      }
      const server = servers.get(target.root) ?? (await serveFolder(target.root));
      servers.set(target.root, server);
      const head = urlOf(server.origin, target.route);
      // Two folders may each have an index.html.
      const route =
        places.size > 1 ? toPosix(relative(cwd, target.root + target.route)) : target.route;
      jobs.set(head, { route, head });
    }
    const { checkPages } = await import('../pages/pages.ts');
    return checkPages({
      jobs: [...jobs.values()].map((job) => ({ ...job, isRequired: true })),
      config,
      out,
      widths,
      height,
      cdp: options.cdp,
      outside: options.offline ? async () => ({ state: 'blocked' }) : undefined,
      locate: locatorOf(servers, project),
      onProgress,
    });
  }

  try {
    return await runToReport([{ id: 'pages', run }], config, out, { readSources: onDisk(project) });
  } finally {
    await Promise.all([...servers.values()].map((server) => server.close()));
  }
}
