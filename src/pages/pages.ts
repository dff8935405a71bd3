import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { Access } from '../browser/access/types.ts';
import { createOutside, type Outside } from '../browser/outside.ts';
import { createTabPool, type TabPool } from '../browser/pool.ts';
import type { Config } from '../config/schema.ts';
import type { Sources } from '../probe/blame/sources.ts';
import type { OnProgress, Outcome, Shard } from '../report/schema.ts';
import { inAnotherShard } from '../report/shard.ts';
import { type BaseCache, openBaseCache } from './base-cache.ts';
import { createBlamer } from './blame.ts';
import { withoutRetold } from './consequences.ts';
import type { Defect } from './defect.ts';
import { createExplorer } from './explore.ts';
import { type ExtraResult, type PageExtra, runExtras } from './extras.ts';
import { type FindingOptions, toFindings } from './findings.ts';
import { consultPeers, inheritStatus } from './inherit.ts';
import type { Inventory } from './inventory.ts';
import type { InventoryRequest } from './inventory-photos.ts';
import type { PageJob } from './job.ts';
import type { VisitContext } from './look.ts';
import { findNowhere, type Landmarks } from './nowhere.ts';
import { createFileCache } from './page-files.ts';
import { type Loss, lossesIn, pageGoneFindings } from './page-gone.ts';
import {
  conditionsOf,
  createSettings,
  type Overrides,
  type Settings,
  variantNamed,
} from './settings.ts';
import { consultOtherShards, createDealer, scout, scoutUntilReached } from './shard.ts';
import type { Nowhere } from './triage.ts';
import { createSelection } from './unchanged.ts';
import { type Difference, type Visit, visit, withoutBase } from './visit.ts';
import { withStage } from './with-stage.ts';

export type { PageJob } from './job.ts';

const MAX_PAGES_AT_ONCE = 6;

export interface PagesRequest extends Omit<FindingOptions, 'blame' | 'placeOf'>, Overrides {
  jobs: PageJob[];
  config: Config;
  extras?: PageExtra[];
  /** Checks only this share of the jobs. */
  shard?: Shard;
  /** Gives the jobs to which a visit leads. Called in the jobs' order, so every run chooses alike. */
  follow?(visit: Visit): PageJob[];
  /** How many more pages may be opened, once the jobs are done. */
  room?(): number;
  /** For apps that may answer any route with status 200. */
  landmarks?: { head?: Landmarks; base?: Landmarks };
  access?: { head?: Access; base?: Access };
  outside?: Outside;
  /** The debugging address of the user's own browser, whose login the pages then have. */
  cdp?: string;
  /** All that the base serves, where that determines its pages. With it, they are cached. */
  baseContent?(): Promise<unknown>;
  /** The names of changed files. With them, a page that is the same on both sides is skipped. */
  changedNames?: string[];
  /** Pages that are known to be gone without a visit. */
  losses?: Loss[];
  /** The base has the app and cannot run it, so only a crash blocks. */
  lacksBase?: boolean;
  /** The change's files, read only if there is something to blame. Absent in a scan. */
  readSources?(): Promise<Sources>;
  /** For a fix: leaves in `out` what the pages show. */
  inventory?: InventoryRequest;
  /** Seeks repairs for what it blames. */
  repair?: boolean;
  repairUntil?: number;
  onProgress?: OnProgress;
}

export interface PagesOutcome extends Outcome {
  /** Where the two sides were not proved to be the same. */
  differing: (Difference & { route: string })[];
  /** For lack of a base, a defect that would block is a warning. */
  isLenient: boolean;
  /** The routes of other shards. Their coverage tells at most whether they can be reached. */
  foreign: Set<string>;
}

/** Call once all pages are checked: blame leaves the tabs that it borrows unfit for checking. */
function blamerFor(
  { config, locate, readSources, repair, repairUntil }: PagesRequest,
  visits: Visit[],
  pool: TabPool,
  settings: Settings,
): FindingOptions['blame'] {
  if (!readSources) return undefined;
  return createBlamer({
    settings,
    locate,
    readSources,
    repair,
    repairUntil,
    onStage(defect, work) {
      const { job } = visits.find(({ job }) => job.route === defect.route) as Visit;
      const variant = variantNamed(config, defect.variant);
      const { state } = defect;
      return withStage(job, variant, pool, settings, (stage) =>
        work(state ? stage.inState(state) : stage),
      );
    },
  });
}

async function findNowheres(
  { landmarks }: PagesRequest,
  pool: TabPool,
  settings: Settings,
): Promise<Nowhere> {
  const [head, base] = await Promise.all(
    (['head', 'base'] as const).map(
      (side) => landmarks?.[side] && findNowhere(side, landmarks[side], pool, settings),
    ),
  );
  return { head, base };
}

async function visitAll(
  request: PagesRequest,
  pool: TabPool,
  settings: Settings,
  cache: BaseCache | undefined,
  inventory: Inventory | undefined,
): Promise<{ visits: Visit[]; opened: ExtraResult }> {
  const { follow, changedNames: names, readSources, onProgress } = request;
  let sources: Promise<Sources> | undefined;
  const shared = {
    pool,
    settings,
    cache,
    inventory,
    readSources: readSources && (() => (sources ??= readSources())),
    verified: new Set<string>(),
    scripts: new Map(),
    selection: names && createSelection(names),
    nowhere: await findNowheres(request, pool, settings),
    files: createFileCache(),
    follows: follow !== undefined,
    isScan: readSources === undefined,
  };
  // A finding shows the picture of its first page, whichever page is done first.
  const picturedOn = new Map<string, number>();
  const contextOf = (order: number): VisitContext => ({
    ...shared,
    wantsPicture(name) {
      if ((picturedOn.get(name) ?? order) < order) return false;
      picturedOn.set(name, order);
      return true;
    },
  });

  // More than the cores, since a page spends much of its time waiting for frames.
  const queue = new PQueue({
    concurrency: Math.min(MAX_PAGES_AT_ONCE, availableParallelism() + 2),
  });
  // Its pages wait for each other, so they go first.
  const explorer = createExplorer(contextOf(0), (work) => queue.add(work, { priority: 1 }));
  const started: Promise<Visit>[] = [];
  const added: ExtraResult[] = [];
  async function visitFully(job: PageJob, order: number): Promise<Visit> {
    const context = contextOf(order);
    const atRest = await visit(job, context);
    added[order] = await runExtras(request.extras ?? [], atRest, context);
    return atRest;
  }
  const isOwn = createDealer(request.shard);
  // Every shard must crawl the same links, and judge a login by the same pages.
  const scoutsAll = follow !== undefined || request.access?.head?.login !== undefined;
  async function passBy(job: PageJob, order: number): Promise<Visit> {
    const seen =
      scoutsAll || job.isUntouched
        ? await scout(job, contextOf(order))
        : { job, defects: [], coverage: inAnotherShard('page', job.route) };
    return { ...seen, isForeign: true };
  }
  let done = 0;
  const report = (): void => onProgress?.({ step: 'pages', done, total: started.length });
  function start(jobs: PageJob[]): void {
    for (const job of jobs) {
      const order = started.length;
      const work = isOwn(job) ? visitFully : passBy;
      const visiting = queue.add(() => work(job, order));
      // Its error is thrown in its turn, below.
      visiting
        .catch(() => {})
        .then(() => {
          done++;
          report();
        });
      started.push(visiting);
    }
    report();
  }

  try {
    start(request.jobs);
    const visits: Visit[] = [];
    // The list grows while it is read.
    for (const visiting of started) {
      const finished = await visiting;
      visits.push(finished);
      explorer.offer(finished);
      start(follow?.(finished) ?? []);
    }
    if (request.shard) {
      await scoutUntilReached(visits, contextOf(visits.length));
      await consultOtherShards(visits, contextOf(visits.length));
    }
    const thorough = { ...contextOf(visits.length), selection: undefined };
    await consultPeers(visits, settings, ({ job }) => visit(job, thorough), request.room?.());
    const joined = visits.map((atRest, order) => ({
      ...atRest,
      defects: [...atRest.defects, ...(added[order]?.defects ?? [])],
      extraCoverage: added[order]?.coverage,
    }));
    return { visits: joined, opened: await explorer.finish(visits) };
  } finally {
    queue.clear();
  }
}

/** What exploring has found comes after the defects of all pages. */
function placesIn(
  visits: Visit[],
  defects: Defect[],
  explored: Defect[],
): FindingOptions['placeOf'] {
  const pages = new Map(visits.map(({ job }, order) => [job.route, order]));
  const places = new Map(defects.map((defect, place) => [defect, place]));
  return (defect) => {
    const isExplored = explored.some(({ state }) => state === defect.state);
    const page = (pages.get(defect.route) ?? 0) + (isExplored ? visits.length : 0);
    return { page, place: places.get(defect) ?? 0 };
  };
}

/** Checks pages in one browser, against their base where they have one. */
export async function checkPages(request: PagesRequest): Promise<PagesOutcome> {
  const { config, access, losses = [], lacksBase, baseContent, cdp } = request;
  const settings = createSettings(config, request);
  const conditions = conditionsOf(config);
  const { range, viewports } = settings;
  const policy = [conditions, config.mask, config.network, range, viewports, request.height];
  const outside = request.outside ?? createOutside(config.network.block);
  // A login on the head alone would set both clocks. What a user's own login shows is never kept.
  const cache: BaseCache | undefined =
    baseContent && !access?.head?.login && !cdp
      ? openBaseCache(() => Promise.all([policy, baseContent(), pool.browserVersion()]), outside)
      : undefined;
  const openPool = (): TabPool =>
    createTabPool({
      ...conditions,
      outside: cache?.outside ?? outside,
      timeoutMs: config.pageTimeout * 1000,
      access,
      cdp,
    });
  const pool = openPool();
  try {
    const inventory =
      request.inventory &&
      (await import('./inventory.ts')).createInventory(request.inventory, request.out, settings);
    const { visits, opened } = await visitAll(request, pool, settings, cache, inventory);
    const foreign = new Set(
      visits.filter(({ isForeign }) => isForeign).map(({ job }) => job.route),
    );
    const own = inheritStatus(visits).filter(({ route }) => !foreign.has(route));
    const defects = withoutRetold([...own, ...opened.defects]);
    const blame = blamerFor(request, visits, pool, settings);
    const judged = lacksBase ? withoutBase(defects) : defects;
    const placeOf = request.shard && placesIn(visits, judged, opened.defects);
    const findings = await toFindings(judged, { ...request, blame, placeOf });
    const jobs = visits.map(({ job }) => job);
    await inventory?.photograph(findings, jobs, openPool);
    return {
      foreign,
      isLenient: judged.some((defect, index) => defect !== defects[index]),
      findings: [...findings, ...pageGoneFindings([...losses, ...lossesIn(visits)], settings)],
      coverage: [
        ...visits.flatMap(({ coverage, extraCoverage = [] }) => [coverage, ...extraCoverage]),
        ...opened.coverage,
      ],
      differing: visits.flatMap(({ job: { route }, differsIn = [] }) =>
        differsIn.map((difference) => ({ route, ...difference })),
      ),
    };
  } finally {
    await Promise.all([pool.close(), cache?.close()]);
  }
}
