// Draws a change's posters on both sides.

import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import PQueue from 'p-queue';
import { type Side, touchedPaths } from '../../change/change.ts';
import { readFrom, readText } from '../../config/yaml.ts';
import { loadLooks } from '../../poster/looks.ts';
import { pictureNames } from '../../poster/names.ts';
import { openOwnPosters } from '../../poster/own/draw.ts';
import { failedPoster, type PosterJob, type Rendered, renderPoster } from '../../poster/render.ts';
import { proposeForSpec } from '../../poster/repair/repair.ts';
import { loadSpec, type Spec } from '../../poster/spec.ts';
import { openStudio, PAGES_AT_ONCE, type Studio } from '../../poster/studio.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Finding, Outcome } from '../../report/schema.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import type { ChangeRun } from '../change-run.ts';
import { isSpec, type PosterFile } from './find.ts';
import { withStatus } from './status.ts';

interface Context {
  run: ChangeRun;
  studio: Studio;
  folders: Record<Side, string>;
  /** Of the base, only a poster's picture reaches the report's folder. */
  baseOut: string;
}

type Job = PosterFile & { name: string };
type Drawn = Rendered & { spec: Spec; job: PosterJob };

/** The mistake, if the spec or the project's looks are invalid. */
async function drawSpec(
  side: Side,
  file: string,
  { path, name }: Job,
  { run, studio, folders, baseOut }: Context,
): Promise<Drawn | UsageError> {
  const projectRoot = folders[side];
  try {
    const looks = await loadLooks(projectRoot);
    const spec = await loadSpec(file, projectRoot, looks);
    const place = { projectRoot, folder: dirname(join(projectRoot, file)) };
    const out = side === 'head' ? run.out : baseOut;
    const job = { spec, name, path, ...place, looks, config: run.config, out };
    return { ...(await renderPoster(studio, job)), spec, job };
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}

/** The head's findings, with `proposals` where repairs are sought. */
async function withProposals(
  findings: Finding[],
  head: Drawn,
  base: Spec | undefined,
  { run, studio, baseOut }: Context,
): Promise<Finding[]> {
  const { spec, job, defects, poster } = head;
  if (!run.repair || !defects || !findings.some(({ status }) => status === 'new')) return findings;
  async function draw(tried: Spec): Promise<Set<string> | undefined> {
    const drawn = await renderPoster(studio, { ...job, spec: tried, out: join(baseOut, 'tried') });
    const left = withStatus({ ...drawn, spec: tried }, head);
    const isSound = drawn.defects && left.every(({ status }) => status === 'existing');
    return isSound ? new Set(left.map(({ id }) => id)) : undefined;
  }
  const { path } = poster;
  const text = await readText(readFrom(job.projectRoot), path);
  const repair = { path, text, spec, base, looks: job.looks, findings, defects, draw };
  // A repair that fails must not cost the poster its verdict.
  return proposeForSpec(repair).catch(() => findings);
}

async function compareSpec(job: Job, context: Context): Promise<Rendered> {
  const { path, basePath, name } = job;
  const { run, baseOut } = context;
  const head = await drawSpec('head', path, job, context);
  const base = basePath === undefined ? undefined : await drawSpec('base', basePath, job, context);
  if (head instanceof UsageError) {
    const failed = failedPoster(path, head.message);
    if (!(base instanceof UsageError) || touchedPaths(run.change).includes(path)) return failed;
    const reason = `it is invalid, as it was before the change. ${head.message}`;
    return { ...failed, coverage: { ...failed.coverage, state: 'skipped', reason } };
  }
  if (!base || base instanceof UsageError || !base.poster.image) {
    return { ...head, findings: await withProposals(head.findings, head, undefined, context) };
  }

  const image = `posters/${name}.before.png`;
  await mkdir(join(run.out, 'posters'), { recursive: true });
  await copyFile(join(baseOut, base.poster.image), join(run.out, image));
  const findings = await withProposals(withStatus(head, base), head, base.spec, context);
  return { ...head, poster: { ...head.poster, base: { image } }, findings };
}

export async function comparePosters(run: ChangeRun, posters: PosterFile[]): Promise<Outcome> {
  const { change, config, out, onProgress } = run;
  const [base, head] = await Promise.all([change.checkout('base'), change.checkout('head')]);
  const own = openOwnPosters(config);
  const scratch = await createScratch();
  const context = { run, studio: openStudio(), folders: { base, head }, baseOut: scratch.dir };
  const names = pictureNames(posters.map(({ path }) => path));
  let done = 0;

  function draw(job: Job): Promise<Rendered> {
    const { path, basePath, name } = job;
    if (isSpec(path)) return compareSpec(job, context);
    const before = basePath === undefined ? undefined : { projectRoot: base, path: basePath };
    return own.draw({ projectRoot: head, path, name, out, base: before });
  }

  const tasks = posters.map((poster, index) => async (): Promise<Rendered> => {
    const drawn = await draw({ ...poster, name: names[index] as string }).catch((error: unknown) =>
      failedPoster(poster.path, messageOf(error)),
    );
    onProgress?.({ step: 'posters', done: ++done, total: posters.length });
    return drawn;
  });
  try {
    const drawn = await new PQueue({ concurrency: PAGES_AT_ONCE }).addAll(tasks);
    return {
      findings: drawn.flatMap(({ findings }) => findings),
      coverage: drawn.map(({ coverage }) => coverage),
      posters: drawn.map(({ poster }) => poster),
    };
  } finally {
    await Promise.all([context.studio.close(), own.close(), scratch.remove()]);
  }
}
