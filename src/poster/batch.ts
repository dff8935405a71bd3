import { dirname, relative, sep } from 'node:path';
import PQueue from 'p-queue';
import { UsageError } from '../report/errors.ts';
import type { OnProgress, Outcome } from '../report/schema.ts';
import { type Looks, loadLooks } from './looks.ts';
import { pictureNames } from './names.ts';
import { failedPoster, type PosterJob, type Rendered, renderPoster } from './render.ts';
import { loadSpec, type Spec } from './spec.ts';
import { openStudio, PAGES_AT_ONCE } from './studio.ts';

/** One more than the pages, so that none waits while a picture is scaled or written. */
const POSTERS_AT_ONCE = PAGES_AT_ONCE + 1;

interface Entry {
  path: string;
  folder: string;
  spec: Spec | UsageError;
}

export interface Batch {
  projectRoot: string;
  looks: Looks;
  entries: Entry[];
}

function asMistake(error: unknown): UsageError {
  if (error instanceof UsageError) return error;
  throw error;
}

/** Throws a UsageError if no spec can be used. */
export async function readBatch(files: string[], projectRoot: string): Promise<Batch> {
  const looks = await loadLooks(projectRoot);
  const entries: Entry[] = [];
  for (const file of new Set(files)) {
    const path = relative(projectRoot, file).split(sep).join('/');
    const spec = await loadSpec(file, projectRoot, looks).catch(asMistake);
    entries.push({ path, folder: dirname(file), spec });
  }
  if (entries.every(({ spec }) => spec instanceof UsageError)) {
    throw entries[0]?.spec ?? new UsageError('bad-target', "Give a poster's spec to draw.");
  }
  return { projectRoot, looks, entries };
}

export async function renderBatch(
  { projectRoot, looks, entries }: Batch,
  settings: Pick<PosterJob, 'config' | 'out' | 'preview' | 'format'>,
  onProgress?: OnProgress,
): Promise<Outcome> {
  const studio = openStudio();
  const names = pictureNames(entries.map(({ path }) => path));
  let done = 0;

  async function render({ path, folder, spec }: Entry, name: string): Promise<Rendered> {
    // A spec from elsewhere has its own folder for a project.
    const place = { folder, projectRoot: path.startsWith('../') ? folder : projectRoot };
    const rendered =
      spec instanceof UsageError
        ? failedPoster(path, spec.message)
        : await renderPoster(studio, { ...settings, ...place, spec, path, name, looks });
    done += 1;
    onProgress?.({ step: 'posters', done, total: entries.length });
    return rendered;
  }

  try {
    const all = await new PQueue({ concurrency: POSTERS_AT_ONCE }).addAll(
      entries.map((entry, index) => () => render(entry, names[index] as string)),
    );
    return {
      findings: all.flatMap(({ findings }) => findings),
      coverage: all.map(({ coverage }) => coverage),
      posters: all.map(({ poster }) => poster),
    };
  } finally {
    await studio.close();
  }
}
