import { z } from 'zod';
import { tryJson } from '../../browser/access/json-file.ts';
import type { RoutePattern } from '../app.ts';
import { fetchText } from '../fetch-text.ts';
import { Project } from '../frameworks/project.ts';

const indexSchema = z.object({
  entries: z.record(
    z.string(),
    z.object({ id: z.string(), type: z.string(), importPath: z.string().optional() }),
  ),
});

type Index = z.infer<typeof indexSchema>;

function readIndex(folder: string, dir: string): Index | undefined {
  const output = new Project(folder, dir);
  if (!output.has('iframe.html')) return undefined;
  return indexSchema.safeParse(output.readData('index.json')).data;
}

/** Whether `dir`, from the top of the checkout, is a built Storybook. */
export function isStorybook(folder: string, dir: string): boolean {
  return readIndex(folder, dir) !== undefined;
}

function storiesIn(index: Index | undefined): RoutePattern[] {
  return Object.values(index?.entries ?? {})
    .filter(({ type }) => type === 'story')
    .map(({ id, importPath }) => ({
      pattern: `/iframe.html?id=${encodeURIComponent(id)}&viewMode=story`,
      file: importPath,
    }));
}

export function storyRoutes(project: Project, dir: string): RoutePattern[] {
  return storiesIn(readIndex(project.folder, dir)).map(({ pattern, file }) => ({
    pattern,
    file: file && project.locate(file),
  }));
}

/** The stories of a Storybook that is running. None for any other site. */
export async function readStories(
  origin: string,
  basePath: string,
  headers: Record<string, string>,
): Promise<RoutePattern[]> {
  const text = await fetchText(`${origin}${basePath}/index.json`, headers);
  const stories = storiesIn(indexSchema.safeParse(tryJson(text)).data);
  return stories.map(({ pattern }) => ({ pattern: basePath + pattern }));
}
