import { z } from 'zod';
import type { RoutePattern } from '../app.ts';
import { Project } from '../frameworks/project.ts';

const indexSchema = z.object({
  entries: z.record(
    z.string(),
    z.object({ id: z.string(), type: z.string(), importPath: z.string().optional() }),
  ),
});

function readIndex(folder: string, dir: string): z.infer<typeof indexSchema> | undefined {
  const output = new Project(folder, dir);
  if (!output.has('iframe.html')) return undefined;
  return indexSchema.safeParse(output.readData('index.json')).data;
}

/** Whether `dir`, from the top of the checkout, is a built Storybook. */
export function isStorybook(folder: string, dir: string): boolean {
  return readIndex(folder, dir) !== undefined;
}

export function storyRoutes(project: Project, dir: string): RoutePattern[] {
  return Object.values(readIndex(project.folder, dir)?.entries ?? {})
    .filter(({ type }) => type === 'story')
    .map(({ id, importPath }) => ({
      pattern: `/iframe.html?id=${encodeURIComponent(id)}&viewMode=story`,
      file: importPath && project.locate(importPath),
    }));
}
