import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { createOutside } from '../browser/outside.ts';
import { createTabPool, type TabPool } from '../browser/pool.ts';
import { CHECKS } from '../checks/index.ts';
import type { Config, Variant } from '../config/schema.ts';
import type { Sources } from '../probe/blame/sources.ts';
import { BaseFailure, Stage } from '../probe/stage.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import type { Coverage, OnProgress, Outcome } from '../report/schema.ts';
import { createBlamer } from './blame.ts';
import type { Defect } from './defect.ts';
import { type FindingOptions, toFindings } from './findings.ts';
import { checkPage, LeavesSite, type PageContext, type PageResult } from './page.ts';
import { createSettings, type Overrides, type Settings } from './settings.ts';

const MAX_PAGES_AT_ONCE = 6;
const DARK: Variant = { name: 'dark', colorScheme: 'dark' };

export interface PageJob {
  route: string;
  head: string;
  /** The page's address on the base. Absent for a new page, and in a scan. */
  base?: string;
}

export interface PagesRequest extends Omit<FindingOptions, 'blame'>, Overrides {
  jobs: PageJob[];
  config: Config;
  /** The change's files, read only if there is something to blame. Absent in a scan. */
  readSources?(): Promise<Sources>;
  onProgress?: OnProgress;
}

interface JobResult {
  defects: Defect[];
  coverage: Coverage;
}

function withStage<T>(
  job: PageJob,
  variant: Partial<Variant>,
  pool: TabPool,
  { sizeAt }: Settings,
  work: (stage: Stage) => Promise<T>,
): Promise<T> {
  const { route, base } = job;
  return pool.use('head', variant, (tab) => {
    const head = { tab, url: job.head };
    if (!base) return work(new Stage(route, head, undefined, sizeAt));
    return pool.use('base', variant, (other) =>
      work(new Stage(route, head, { tab: other, url: base }, sizeAt)),
    );
  });
}

function checkVariant(
  job: PageJob,
  variant: Partial<Variant>,
  pool: TabPool,
  context: PageContext,
): Promise<PageResult> {
  return withStage(job, variant, pool, context.settings, (stage) => checkPage(stage, context));
}

async function checkVariants(
  job: PageJob,
  pool: TabPool,
  context: PageContext,
): Promise<JobResult> {
  const { variants } = context.settings.config;
  const { defects, notes, hasDarkStyles } = await checkVariant(job, {}, pool, context);
  const plain = [...defects];
  const addsDark = hasDarkStyles && !variants.some(({ colorScheme }) => colorScheme === 'dark');

  for (const variant of addsDark ? [...variants, DARK] : variants) {
    const result = await checkVariant(job, variant, pool, context);
    const originalOf = (defect: Defect): Defect | undefined =>
      plain.find(
        ({ rule, key, status, severity }) =>
          rule === defect.rule &&
          key === defect.key &&
          status === defect.status &&
          severity === defect.severity,
      );
    for (const defect of result.defects) {
      const outcomes = defect.outcomes?.map((outcome) => `${variant.name} ${outcome}`);
      const original = originalOf(defect);
      if (original) original.outcomes?.push(...(outcomes ?? []));
      else defects.push({ ...defect, outcomes, variant: variant.name });
    }
    notes.push(...result.notes);
  }
  const reason = [...new Set(notes)].join('; ');
  return {
    defects,
    coverage: { kind: 'page', subject: job.route, state: 'checked', ...(reason && { reason }) },
  };
}

async function runJob(job: PageJob, pool: TabPool, context: PageContext): Promise<JobResult> {
  const page = { kind: 'page', subject: job.route } as const;
  try {
    return await checkVariants(job, pool, context);
  } catch (error) {
    const cause = error instanceof BaseFailure ? error.cause : error;
    if (cause instanceof UsageError) throw cause;
    const reason = messageOf(error).split('\n')[0];
    if (!(error instanceof BaseFailure)) {
      return {
        defects: [],
        coverage: { ...page, state: error instanceof LeavesSite ? 'skipped' : 'failed', reason },
      };
    }

    // The change may be the repair. It passes if the head is sound, and else nobody can tell.
    const alone = await runJob({ route: job.route, head: job.head }, pool, context);
    if (alone.coverage.state !== 'checked') return alone;
    const isSound = !alone.defects.some(({ severity }) => context.settings.wouldBlock(severity));
    const defects = alone.defects.map(
      (defect): Defect =>
        defect.severity === 'error' ? { ...defect, severity: 'warning' } : defect,
    );
    const told = isSound
      ? 'so the head was checked alone'
      : "so it is unknown whether the head's defects are new";
    return {
      defects,
      coverage: {
        ...page,
        state: isSound ? 'checked' : 'failed',
        reason: `on the base ${reason}, ${told}`,
      },
    };
  }
}

/** What a new page inherits from a layout that other pages share is old. */
function inheritStatus(defects: Defect[], jobs: PageJob[]): Defect[] {
  const newRoutes = new Set(jobs.filter(({ base }) => !base).map(({ route }) => route));
  const worst = new Map<string, number>();
  for (const { likenesses, amount, status } of defects) {
    for (const name of status === 'existing' ? likenesses : []) {
      worst.set(name, Math.max(amount, worst.get(name) ?? 0));
    }
  }
  return defects.map((defect) => {
    const olds = defect.likenesses.flatMap((name) => worst.get(name) ?? []);
    const check = CHECKS.find(({ id }) => id === defect.rule);
    if (!newRoutes.has(defect.route) || !check || olds.length < defect.likenesses.length)
      return defect;
    const before = Math.max(...olds);
    const isWorse = defect.amount - before > check.tolerance(before);
    return isWorse ? defect : { ...defect, status: 'existing', picture: undefined };
  });
}

/** Call once all pages are checked: blame leaves the tabs that it borrows unfit for checking. */
function blamerFor(
  { jobs, config, locate, readSources }: PagesRequest,
  pool: TabPool,
  settings: Settings,
): FindingOptions['blame'] {
  if (!readSources) return undefined;
  return createBlamer({
    settings,
    locate,
    readSources,
    onStage(defect, work) {
      const job = jobs.find(({ route }) => route === defect.route) as PageJob;
      const variant = [...config.variants, DARK].find(({ name }) => name === defect.variant);
      return withStage(job, variant ?? {}, pool, settings, work);
    },
  });
}

/** Checks pages in one browser, against their base where they have one. */
export async function checkPages(request: PagesRequest): Promise<Outcome> {
  const { jobs, config, onProgress } = request;
  const settings = createSettings(config, request);
  const pool = createTabPool({
    // Noon of today: a year or a date that was rendered at build time still matches.
    now: new Date().setUTCHours(12, 0, 0, 0),
    selectors: [...config.mask, ...config.allow.flatMap(({ selector }) => selector ?? [])],
    outside: createOutside(config.network.block),
    timeoutMs: config.pageTimeout * 1000,
  });

  const scripts = new Map<string, Promise<number[]>>();
  // A finding shows the picture of its first page, whichever page is done first.
  const picturedOn = new Map<string, number>();
  const contextOf = (order: number): PageContext => ({
    settings,
    scripts,
    wantsPicture(name) {
      if ((picturedOn.get(name) ?? order) < order) return false;
      picturedOn.set(name, order);
      return true;
    },
  });

  // One more than the cores, since a page spends much of its time waiting for frames.
  const queue = new PQueue({
    concurrency: Math.min(MAX_PAGES_AT_ONCE, availableParallelism() + 1),
  });
  let done = 0;
  const report = (): void => onProgress?.({ step: 'pages', done, total: jobs.length });
  report();
  try {
    const results = await queue.addAll(
      jobs.map((job, order) => async () => {
        const result = await runJob(job, pool, contextOf(order));
        done++;
        report();
        return result;
      }),
    );
    const defects = inheritStatus(
      results.flatMap((result) => result.defects),
      jobs,
    );
    const blame = blamerFor(request, pool, settings);
    return {
      findings: await toFindings(defects, { ...request, blame }),
      coverage: results.map(({ coverage }) => coverage),
    };
  } finally {
    queue.clear();
    await pool.close();
  }
}
