import { existsSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import PQueue from 'p-queue';
import sharp from 'sharp';
import { isOwnPoster, toPosix } from '../config/paths.ts';
import { UsageError } from '../report/errors.ts';
import type { OnProgress, Outcome } from '../report/schema.ts';
import { type Looks, loadLooks } from './looks.ts';
import { pictureNames } from './names.ts';
import type { OwnPosters } from './own/draw.ts';
import { failedPoster, type PosterJob, type Rendered, renderPoster } from './render.ts';
import { loadSpec, type Spec } from './spec.ts';
import { openStudio, PAGES_AT_ONCE } from './studio.ts';

const FEW_PICTURES = 20;

interface Entry {
  path: string;
  folder: string;
  /** Absent for the project's own HTML or SVG. */
  spec?: Spec | UsageError;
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

function mistakeIfMissing(file: string, path: string): UsageError | undefined {
  if (existsSync(file)) return undefined;
  return new UsageError('bad-target', `${path} does not exist. Name a poster's file.`);
}

function hasPicture({ spec }: Entry): boolean {
  if (!spec || spec instanceof UsageError) return false;
  return spec.elements.some(({ type }) => type === 'image');
}

/** Throws a UsageError if no spec can be used. */
export async function readBatch(files: string[], projectRoot: string): Promise<Batch> {
  const looks = await loadLooks(projectRoot);
  const entries: Entry[] = [];
  for (const file of new Set(files)) {
    const path = toPosix(relative(projectRoot, file));
    const spec = isOwnPoster(file)
      ? mistakeIfMissing(file, path)
      : await loadSpec(file, projectRoot, looks).catch(asMistake);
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
  // No picture is read twice, so the cache would only hold on to them.
  sharp.cache(false);
  // Scaling pictures keeps a core busy too, and a page that shows them takes twice the memory.
  const pages = entries.filter(hasPicture).length > FEW_PICTURES ? 1 : PAGES_AT_ONCE;
  const studio = openStudio(pages);
  const names = pictureNames(entries.map(({ path }) => path));
  let own: Promise<OwnPosters> | undefined;
  let done = 0;

  async function draw({ path, folder, spec }: Entry, name: string): Promise<Rendered> {
    if (spec instanceof UsageError) return failedPoster(path, spec.message);
    // A poster from elsewhere has its own folder for a project.
    const isElsewhere = path.startsWith('../');
    const job = { ...settings, name, path, projectRoot: isElsewhere ? folder : projectRoot };
    if (spec) return renderPoster(studio, { ...job, folder, spec, looks });
    own ??= import('./own/draw.ts').then(({ openOwnPosters }) => openOwnPosters(settings.config));
    return (await own).draw({ ...job, path: isElsewhere ? basename(path) : path });
  }

  async function render(entry: Entry, name: string): Promise<Rendered> {
    const rendered = await draw(entry, name);
    done += 1;
    onProgress?.({ step: 'posters', done, total: entries.length });
    return rendered;
  }

  try {
    // One more than the pages, so that none waits while a picture is scaled or written.
    const all = await new PQueue({ concurrency: pages + 1 }).addAll(
      entries.map((entry, index) => () => render(entry, names[index] as string)),
    );
    return {
      findings: all.flatMap(({ findings }) => findings),
      coverage: all.map(({ coverage }) => coverage),
      posters: all.map(({ poster }) => poster),
    };
  } finally {
    await Promise.all([studio.close(), own?.then((posters) => posters.close())]);
  }
}
