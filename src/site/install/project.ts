import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { z } from 'zod';

export const LOCKFILES = [
  'pnpm-lock.yaml',
  'yarn.lock',
  'npm-shrinkwrap.json',
  'package-lock.json',
];

const table = z.record(z.string(), z.string()).catch({});
const globs = z.array(z.string());
// What is wrong with a manifest is for the package manager to say.
const manifestSchema = z.looseObject({
  name: z.string().optional().catch(undefined),
  packageManager: z.string().optional().catch(undefined),
  workspaces: z
    .union([globs, z.object({ packages: globs }).transform((each) => each.packages)])
    .catch([]),
  engines: table,
  scripts: table,
  dependencies: table,
  devDependencies: table,
  optionalDependencies: table,
  peerDependencies: table,
});

export interface Package {
  dir: string;
  manifest: z.infer<typeof manifestSchema>;
}

/** What one install covers. */
export interface Project {
  top: Package;
  /** The top, and the members of its workspace. */
  packages: Package[];
  /** The package that holds the app. */
  app: Package;
}

export function readText(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  } catch {
    return undefined;
  }
}

/** Empty where the file is missing or malformed. */
export function readData(path: string): Record<string, unknown> {
  const text = readText(path) ?? '';
  try {
    return z.looseObject({}).parse(path.endsWith('.json') ? JSON.parse(text) : parse(text));
  } catch {
    return {};
  }
}

export function readPackage(dir: string): Package {
  return { dir, manifest: manifestSchema.parse(readData(join(dir, 'package.json'))) };
}

export function dependenciesOf({ manifest }: Package): Record<string, string> {
  const { peerDependencies, optionalDependencies, devDependencies, dependencies } = manifest;
  return { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
}

/** `dir` and the folders around it, as far as `boundary`. */
export function foldersUp(dir: string, boundary: string): string[] {
  const isLast = relative(boundary, dir) === '' || dirname(dir) === dir;
  return isLast ? [dir] : [dir, ...foldersUp(dirname(dir), boundary)];
}

function findMembers({ dir, manifest }: Package): Package[] {
  const listed = globs.safeParse(readData(join(dir, 'pnpm-workspace.yaml')).packages).data;
  const patterns = (listed ?? manifest.workspaces).map(
    (glob) => `${glob.replace(/\/$/, '')}/package.json`,
  );
  const files = globSync(patterns, { cwd: dir, ignore: ['**/node_modules/**'] });
  return files
    .filter((file) => file !== 'package.json' && !file.startsWith('../'))
    .sort()
    .map((file) => readPackage(join(dir, dirname(file))));
}

export function findProject(folder: string, root: string): Project {
  const holders = foldersUp(root, folder).filter(
    (dir) => existsSync(join(dir, 'package.json')) || existsSync(join(dir, 'pnpm-workspace.yaml')),
  );
  const app = readPackage(holders[0] ?? root);
  for (const top of holders.slice(1).map(readPackage)) {
    const members = findMembers(top);
    if (members.some(({ dir }) => dir === app.dir))
      return { top, packages: [top, ...members], app };
  }
  return { top: app, packages: [app, ...findMembers(app)], app };
}

/** The workspace's packages that the app depends on, each after those that it depends on. */
export function findSiblings({ app, packages, top }: Project): Package[] {
  const seen = new Set([app.dir, top.dir]);
  function visit(dependent: Package): Package[] {
    return Object.keys(dependenciesOf(dependent)).flatMap((name) => {
      const sibling = packages.find(({ manifest }) => manifest.name === name);
      if (!sibling || seen.has(sibling.dir)) return [];
      seen.add(sibling.dir);
      return [...visit(sibling), sibling];
    });
  }
  return visit(app);
}
