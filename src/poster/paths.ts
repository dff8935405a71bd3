import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { isInside } from '../site/routes.ts';
import { PosterFailure } from './failure.ts';

export interface Place {
  /** The spec's folder, from which its paths start. */
  folder: string;
  projectRoot: string;
}

/** A file that a spec names, which lies in the project even when links are followed. */
export async function locateFile(
  kind: 'picture' | 'font',
  source: string,
  { folder, projectRoot }: Place,
): Promise<{ file: string; realFile: string; bytes: number }> {
  const refusal = (cause: string): PosterFailure =>
    new PosterFailure(
      `The ${kind} ${source} ${cause}. Give the path from the spec to a file in the project.`,
    );
  if (/^[a-z][a-z\d+.-]+:/i.test(source)) throw refusal('is a URL');
  if (isAbsolute(source)) throw refusal('has an absolute path');
  const [root, start] = await Promise.all([realpath(projectRoot), realpath(folder)]);
  // Before the disk is asked, so that the answer does not tell what exists outside.
  if (!isInside(root, resolve(start, source))) throw refusal('lies outside the project');
  const realFile = await realpath(resolve(start, source)).catch(() => undefined);
  if (!realFile) throw refusal('does not exist');
  if (!isInside(root, realFile)) throw refusal('lies outside the project');
  const stats = await stat(realFile);
  if (!stats.isFile()) throw refusal('is not a file');
  return { file: resolve(folder, source), realFile, bytes: stats.size };
}
