import { stat } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StackFrame } from '../browser/log.ts';
import { findRepositoryRoot } from '../change/repository.ts';
import type { PageJob } from '../pages/pages.ts';
import { UsageError } from '../report/errors.ts';
import type { Location, OnProgress, Outcome, Report } from '../report/schema.ts';
import { listPages } from '../site/find.ts';
import { findRouteFile, isInside, urlOf } from '../site/routes.ts';
import { type Server, serveFolder } from '../site/serve.ts';
import { loadPolicy } from './policy.ts';
import { DEFAULT_OUT, runToReport } from './run.ts';

export interface ScanOptions {
  /** Addresses, HTML files and folders. */
  targets: string[];
  cwd?: string;
  /** The web root of files and folders. Default: a folder itself, or the folder of a file. */
  root?: string;
  /** Default: 320 to 1400. */
  widths?: [number, number];
  height?: number;
  /** The folder for the report. Default: `.lookgate/out`. */
  out?: string;
  onProgress?: OnProgress;
}

/** A page on the web, or a file under a web root. */
type Target = { url: URL } | { root: string; route: string };

const toPosix = (path: string): string => path.split(sep).join('/');

async function expand(target: string, cwd: string, webRoot: string | undefined): Promise<Target[]> {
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

/** The page checks with no base: every defect is new. Throws a UsageError for bad input. */
export async function scan(options: ScanOptions): Promise<Report> {
  const { cwd = process.cwd(), widths, height, onProgress } = options;
  if (options.targets.length === 0)
    throw new UsageError('bad-target', 'Give an address, a file or a folder to scan.');
  const webRoot = options.root && resolve(cwd, options.root);
  const targets = (
    await Promise.all(options.targets.map((target) => expand(target, cwd, webRoot)))
  ).flat();
  const project = (await findRepositoryRoot(cwd)) ?? cwd;
  const { config } = await loadPolicy(project);
  const out = resolve(cwd, options.out ?? DEFAULT_OUT);
  const servers = new Map<string, Server>();

  function locate({ url, line }: StackFrame): Location | undefined {
    const { origin, pathname } = new URL(url);
    const [root] = [...servers].find(([, server]) => server.origin === origin) ?? [];
    const file = root && findRouteFile(root, '', decodeURIComponent(pathname));
    return file
      ? { path: toPosix(relative(project, resolve(root, file))), line, endLine: line }
      : undefined;
  }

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
      locate,
      onProgress,
    });
  }

  try {
    return await runToReport([{ id: 'pages', run }], config, out);
  } finally {
    await Promise.all([...servers.values()].map((server) => server.close()));
  }
}
