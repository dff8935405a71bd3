import { resolve } from 'node:path';
import { findRepositoryRoot } from '../change/repository.ts';
import type { Outcome, Report } from '../report/schema.ts';
import { loadPolicy } from './policy/load.ts';
import { DEFAULT_OUT, runToReport } from './run.ts';

export interface CompareOptions {
  /** An HTML file, an address, a link to a Figma node, Figma's saved JSON, or an image. */
  design: string;
  /** An HTML file or an address. */
  page: string;
  /** The part of the page, and of an HTML design in which it matches. Default: the whole. */
  selector?: string;
  /** The part of the design: a selector, or the name or id of a Figma layer. */
  designSelector?: string;
  /** Of the viewport. Default: that of a Figma frame or an image of the whole page, else 1280. */
  width?: number;
  /** The web root of the HTML files inside it. Default: a file's own folder. */
  root?: string;
  /** A file in which to keep the JSON of a Figma link. */
  save?: string;
  cwd?: string;
  /** The debugging address of your own browser, whose login the pages then have. */
  cdp?: string;
  /** The folder for the report. Default: `.lookgate/out`. */
  out?: string;
}

/** A page against its design. Throws a UsageError for bad input. */
export async function compare(options: CompareOptions): Promise<Report> {
  const cwd = resolve(options.cwd ?? '.');
  const { config } = await loadPolicy((await findRepositoryRoot(cwd)) ?? cwd);
  const out = resolve(cwd, options.out ?? DEFAULT_OUT);
  // Only now, so that the library loads without the browser's modules.
  const { comparePage } = await import('./compare-page.ts');
  const run = (): Promise<Outcome> => comparePage({ ...options, cwd, out }, config);
  return runToReport([{ id: 'design', run }], config, out);
}
