import { stat } from 'node:fs/promises';
import { posix, relative, resolve } from 'node:path';
import { CONTRACT } from '../checks/ids.ts';
import { toPosix } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import type { FileMistake } from '../config/yaml.ts';
import { coverageOf, type Scenario, withOwnServer } from '../contract/contract.ts';
import { loadContracts, refuse } from '../contract/load.ts';
import type { ContractFile } from '../contract/parse.ts';
import { UsageError } from '../report/errors.ts';
import { findingId } from '../report/id.ts';
import { ONLY_LINTED } from '../report/reach.ts';
import type { Coverage, Finding, OnProgress, Outcome, Report } from '../report/schema.ts';
import { identityOf } from '../site/route-kinds.ts';
import { urlOf } from '../site/routes.ts';
import { type Server, serveFolder } from '../site/serve.ts';
import { onDisk } from './finding-code.ts';
import { loadProject } from './project.ts';
import { runToReport } from './run.ts';
import { expand, locatorOf, type Target } from './targets.ts';

export interface VerifyOptions {
  /** Files and folders. Default: `.lookgate/contracts`. */
  contracts?: string[];
  /** An address, an HTML file or a folder. Needed unless `lint` is set. */
  url?: string;
  /** The web root of a file or folder. Default: a folder itself, or the folder of a file. */
  root?: string;
  /** Only looks for mistakes in the contracts, with no browser. */
  lint?: boolean;
  cwd?: string;
  /** The debugging address of your own browser, whose login the pages then have. */
  cdp?: string;
  /** The folder for the report. Default: `.lookgate/out`. */
  out?: string;
  onProgress?: OnProgress;
}

interface Setting {
  project: string;
  config: Config;
  out: string;
  cdp?: string;
  onProgress?: OnProgress;
}

function toFinding({ path, line = 1, problem }: FileMistake): Finding {
  return {
    id: findingId(CONTRACT, path, problem, String(line)),
    rule: CONTRACT,
    severity: 'error',
    status: 'new',
    message: problem.charAt(0).toUpperCase() + problem.slice(1),
    advice: 'Correct the contract. It runs as it is, but does not check what it seems to',
    location: { path, line, endLine: line },
    edits: [],
    views: [],
  };
}

async function findStart({ url, root }: VerifyOptions, cwd: string): Promise<Target> {
  if (!url) {
    throw new UsageError(
      'no-url',
      'Say where the page is with --url: an address, an HTML file or a folder. To have your app built and its contracts run, use `lookgate check --all-pages`.',
    );
  }
  const [first] = (await expand(url, cwd, root && resolve(cwd, root))) as [Target];
  const isFolder = (await stat(resolve(cwd, url)).catch(() => undefined))?.isDirectory();
  if ('url' in first || !isFolder) return first;
  const inside = toPosix(relative(first.root, resolve(cwd, url)));
  return { root: first.root, route: posix.join('/', inside, '/') };
}

/** Fails a contract's coverage, for a run in which no contract could be played. */
function asUnmet(entry: Coverage): Coverage {
  return entry.kind === 'contract' ? { ...entry, state: 'failed' } : entry;
}

async function playAll(written: Scenario[], start: Target, setting: Setting): Promise<Outcome> {
  const [{ checkPages }, { contractExtra }] = await Promise.all([
    import('../pages/pages.ts'),
    import('../contract/extra.ts'),
  ]);
  const servers = new Map<string, Server>();
  if ('root' in start) servers.set(start.root, await serveFolder(start.root));
  try {
    const [server] = servers.values();
    const home = 'url' in start ? start.url : new URL(urlOf(server?.origin ?? '', start.route));
    const scenarios = written.map((scenario) => {
      const { route = '/' } = scenario;
      const page = route === '/' ? home : new URL(home.origin + route.replace(/^(\.?\/)?/, '/'));
      const own = server ? withOwnServer(scenario) : scenario;
      return { ...own, route: page.pathname + page.search + page.hash };
    });
    const routes = new Map(scenarios.map(({ route }) => [identityOf(route), route]));
    const [width = 0] = scenarios[0]?.viewports ?? [];
    const extra = contractExtra(scenarios);
    const { findings, coverage } = await checkPages({
      ...setting,
      jobs: [...routes.values()].map((route) => ({
        route,
        head: home.origin + route,
        isRequired: true,
      })),
      // The contracts' other widths are checked as they are played.
      widths: [width, width],
      extras: [extra],
      locate: locatorOf(servers, setting.project),
    });
    const contracts = extra.runs();
    return {
      findings,
      coverage: contracts.length > 0 ? coverage : coverage.map(asUnmet),
      contracts,
    };
  } finally {
    await Promise.all([...servers.values()].map((server) => server.close()));
  }
}

function lint(files: ContractFile[]): Outcome {
  return {
    findings: files.flatMap(({ doubts }) => doubts.map(toFinding)),
    coverage: files.map((file) => coverageOf(file, 'checked', ONLY_LINTED)),
  };
}

/** Runs or lints contracts, with no base. Throws a UsageError for bad input. */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const { contracts = [], onProgress } = options;
  const { cwd, root: project, config, out } = await loadProject(options);
  const files = await loadContracts(contracts, cwd, project);
  refuse(files.flatMap(({ mistakes }) => mistakes));

  if (options.lint) return runToReport([{ id: 'lint', run: async () => lint(files) }], config, out);

  const start = await findStart(options, cwd);
  const scenarios = files.flatMap((file) => file.scenarios);
  const run = (): Promise<Outcome> =>
    playAll(scenarios, start, { project, config, out, cdp: options.cdp, onProgress });
  return runToReport([{ id: 'pages', run }], config, out, { readSources: onDisk(project) });
}
