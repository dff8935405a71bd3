// Tells, before anything is installed, whether a change can reach an app. When unsure, it can.

import { readdir, readFile, readlink, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import type { App } from './app.ts';
import { readPackage } from './install/project.ts';
import { foldersAround, isUnder } from './routes.ts';

const TOOLING =
  /^(\.github|\.circleci|\.husky|\.changeset|\.devcontainer|\.lookgate\/(rules|notes))\/|(^|\/)(\.vscode\/|\.idea\/|\.editorconfig$|\.gitlab-ci\.yml$|CODEOWNERS$|renovate\.json5?$)/;
const TESTS = /(^|\/)(__tests__|__snapshots__|e2e|cypress)\/|\.(test|spec|cy)\.[cm]?[jt]sx?$/;
/** In a folder of routes or content, a test's name makes a page like any other. */
const MAKES_PAGES =
  /(^|\/)((pages|public|static|routes|content)\/|(app|src|docs|posts|blog)\/(.*\/)?(e2e|cypress)\/)/;
export const PAPERWORK =
  /^(README|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE|LICEN[CS]E)([._-][\w-]+)?(\.md|\.txt)?$/i;
/** These make no page of a Markdown file that merely lies in their root. */
const IMPORTS_ITS_CONTENT = /^(Vite|Next\.js|Astro|Nuxt|SvelteKit|Storybook|React Router|Angular)$/;
const SOURCE =
  '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,vue,svelte,astro,mdx,html,css,scss,sass,less,styl,json,sh,toml}';
const MAX_SOURCE_BYTES = 1_000_000;

/** The project's own commands may read anything, and a deployment holds the backend too. */
function hasOwnCommands({ config }: App): boolean {
  const { install, build, start, prepare, services, proxy, url } = config;
  return [install, build, start, prepare, services, proxy, url].some(
    (value) => value && value !== 'off',
  );
}

async function readSources(folder: string, paths: string[]): Promise<string> {
  const texts: string[] = [];
  for (const path of paths.filter((each) => !TESTS.test(each) && !/lock\.json$/.test(each))) {
    const { size } = await stat(join(folder, path));
    if (size <= MAX_SOURCE_BYTES) texts.push(await readFile(join(folder, path), 'utf8'));
  }
  return texts.join('\n');
}

/** Where the symbolic links under `dir` lead, from the top of the checkout. */
async function findLinkTargets(folder: string, dir: string): Promise<string[]> {
  const targets: string[] = [];
  for (const entry of await readdir(join(folder, dir), { withFileTypes: true })) {
    const path = posix.join(dir, entry.name);
    if (entry.name === 'node_modules' || entry.name === '.git') continue;
    if (entry.isDirectory()) targets.push(...(await findLinkTargets(folder, path)));
    if (entry.isSymbolicLink())
      targets.push(posix.resolve('/', dir, await readlink(join(folder, path))).slice(1));
  }
  return targets;
}

/** The app's package and those that it names, directly or not, with all their source as text. */
async function gatherPackages(
  folder: string,
  app: App,
): Promise<{ ownerOf(path: string): string; reached: Set<string>; text: string }> {
  const options = { cwd: folder, dot: true, followSymbolicLinks: false };
  const sources = await glob(SOURCE, {
    ...options,
    ignore: ['**/node_modules', '.yarn', '.github'],
  });
  const manifests = sources.filter((path) => posix.basename(path) === 'package.json');
  const roots = new Set(manifests.map((path) => foldersAround(path)[0] ?? ''));
  const ownerOf = (path: string): string =>
    isUnder(app.root, path) ? app.root : (foldersAround(path).find((dir) => roots.has(dir)) ?? '');

  // The top's settings, such as path aliases, hold for every package. Its manifest names them all.
  const shared = sources.filter((path) => !path.includes('/') && path !== 'package.json');
  let text = app.root === '' ? '' : await readSources(folder, shared);
  const aliases = new Map<string, (string | undefined)[]>();
  for (const root of [...roots].filter((each) => each !== '')) {
    const { base, dir } = posix.parse(root);
    aliases.set(root, [
      readPackage(join(folder, root)).manifest.name,
      root,
      `../${base}`,
      dir && `${dir}/*`,
    ]);
  }
  const owners = sources.map(ownerOf);
  const reached = new Set([app.root]);
  for (const root of reached) {
    const own = await readSources(
      folder,
      sources.filter((_, index) => owners[index] === root),
    );
    const unsearched = root === app.root ? text + own : own;
    text += own;
    for (const [other, names] of aliases) {
      if (reached.has(other)) continue;
      if (names.some((name) => name && unsearched.includes(name))) reached.add(other);
    }
  }
  return { ownerOf, reached, text };
}

export async function mayReach(app: App, folder: string, changedPaths: string[]): Promise<boolean> {
  const paths = changedPaths.filter((path) => !TOOLING.test(path));
  if (paths.length === 0) return false;
  if (hasOwnCommands(app) || !IMPORTS_ITS_CONTENT.test(app.framework ?? '')) return true;
  const isPaper = (path: string): boolean =>
    PAPERWORK.test(posix.basename(path)) && ['', app.root].includes(foldersAround(path)[0] ?? '');
  const isTest = (path: string): boolean => TESTS.test(path) && !MAKES_PAGES.test(path);
  const isInert = (path: string): boolean => isPaper(path) || isTest(path);
  if (paths.some((path) => isUnder(app.root, path) && !isInert(path))) return true;

  const { ownerOf, reached, text } = await gatherPackages(folder, app);
  const linked: string[] = [];
  for (const root of reached) linked.push(...(await findLinkTargets(folder, root)));
  return paths.some((path) => {
    if (linked.some((target) => target === path || isUnder(target, path))) return true;
    const owner = ownerOf(path);
    if (owner !== '' && !reached.has(owner)) return false;
    if (isPaper(path)) return text.includes(posix.basename(path)) || /\*\.(md|\{)/.test(text);
    return !isTest(path) || text.includes(posix.parse(path).name);
  });
}
