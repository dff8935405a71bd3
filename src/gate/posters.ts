import { resolve } from 'node:path';
import type { ImageFormat } from '../poster/pixels.ts';
import { UsageError } from '../report/errors.ts';
import type { OnProgress, Report } from '../report/schema.ts';
import { onDisk } from './finding-code.ts';
import { loadProject } from './project.ts';
import { runToReport } from './run.ts';

export interface PosterOptions {
  /** JSON or YAML specs, or HTML or SVG files. */
  specs: string[];
  cwd?: string;
  /** The folder for the report, with the pictures in `posters/`. Default: `.lookgate/out`. */
  out?: string;
  /** Small pictures, with the same layout. */
  preview?: boolean;
  /** Default: `png`. */
  imageFormat?: ImageFormat;
  onProgress?: OnProgress;
}

/** Draws and checks posters. A bad spec fails alone; if none is good, throws a UsageError. */
export async function poster(options: PosterOptions): Promise<Report> {
  const { preview, imageFormat: format = 'png', onProgress } = options;
  // Only now, so that the library loads without the browser's modules.
  const { readBatch, renderBatch } = await import('../poster/batch.ts');
  const { IMAGE_FORMATS } = await import('../poster/pixels.ts');
  if (!Object.hasOwn(IMAGE_FORMATS, format)) {
    const formats = Object.keys(IMAGE_FORMATS).join(', ');
    throw new UsageError('bad-format', `${format} is no image format. Choose from ${formats}.`);
  }
  const { cwd, root: projectRoot, config, out } = await loadProject(options);
  const files = options.specs.map((spec) => resolve(cwd, spec));
  const batch = await readBatch(files, projectRoot);
  const settings = { config, out, preview, format };
  const step = { id: 'posters', run: () => renderBatch(batch, settings, onProgress) };
  return runToReport([step], config, out, { readSources: onDisk(projectRoot) });
}
