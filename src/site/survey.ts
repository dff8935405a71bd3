import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import { isVendored, matchGlobs } from '../config/paths.ts';
import { type Markup, readMarkup } from './markup.ts';
import { createBuildCheck } from './needs-build.ts';
import { findReferencedFile, foldersAround, isUnder, routeOf } from './routes.ts';

/** A checkout's HTML files, sorted into pages and the rest. Paths start at the checkout. */
export interface Survey {
  folder: string;
  pages: Map<string, Markup>;
  /** Why each other file is not a page. */
  leftOut: Map<string, string>;
}

const IGNORED = 'ignored by the config';
export const NEEDS_BUILD = 'needs a build before a browser can show it';
export const REDIRECTS = 'only redirects to another page';
const FRAGMENT = 'a fragment, not a whole page';

const TEST_FOLDER = /\/(tests?|specs?|e2e|cypress|fixtures?|testdata|__\w+__)\//i;
const REPORT_FOLDER = /\/(coverage|htmlcov|lcov-report|playwright-report|test-results)\//i;
const PARTIAL_FOLDER = /\/(_?partials|_?includes|_layouts)\//i;
const TEMPLATE_FOLDER = /\/(templates?|views|layouts)\//i;
const REPORT_TITLE =
  /^(Rollup Visualizer|Webpack Bundle Analyzer|Code coverage report|Lighthouse Report)/;

/** A guess from folder names, which a link from a page overrules: a shop may have /vendors/. */
function reasonByPlace(route: string): string | undefined {
  if (isVendored(route)) return 'in a vendored folder';
  if (TEST_FOLDER.test(route)) return 'a test fixture';
  if (REPORT_FOLDER.test(route)) return "a tool's report";
  if (PARTIAL_FOLDER.test(route)) return FRAGMENT;
  return /\/\.[^/]*\//.test(route) ? 'in a hidden folder' : undefined;
}

export function isToolReport({ title }: Markup): boolean {
  return REPORT_TITLE.test(title);
}

function reasonByContent(route: string, markup: Markup): string | undefined {
  if (markup.hasTemplateSyntax || (markup.hasPlaceholders && TEMPLATE_FOLDER.test(route))) {
    return 'a template that a server or a generator fills in';
  }
  if (markup.redirects) return REDIRECTS;
  return isToolReport(markup) ? "a tool's report" : undefined;
}

function isFragment(path: string, markup: Markup): boolean {
  // Browsers need no doctype or <html>, and a quick home page often has neither.
  const isHome = /^index\.html?$/i.test(posix.basename(path));
  return !markup.isDocument && markup.title === '' && !isHome;
}

async function listHtmlFiles(folder: string, dir: string): Promise<string[]> {
  const found = await glob('**/*.{html,htm}', {
    cwd: join(folder, dir),
    dot: true,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**', '**/.git/**'],
  });
  return found.map((path) => posix.join(dir, path)).sort();
}

/** Surveys the HTML under `dir`. The names of `dir` and the folders around it do not count. */
export async function surveyFolder(folder: string, dir: string, ignore: string[]): Promise<Survey> {
  const survey: Survey = { folder, pages: new Map(), leftOut: new Map() };
  const isIgnored = matchGlobs(ignore);
  const needsBuild = createBuildCheck(folder);
  /** Left out on a guess, until a page turns out to link to them. */
  const doubted = new Set<string>();

  function doubt(path: string, reason: string): void {
    survey.leftOut.set(path, reason);
    doubted.add(path);
  }

  async function judge(path: string, { isLinked }: { isLinked: boolean }): Promise<void> {
    const markup = readMarkup(new TextDecoder().decode(await readFile(join(folder, path))));
    const reason = reasonByContent(routeOf(dir, path), markup);
    if (reason) survey.leftOut.set(path, reason);
    else if (!isLinked && isFragment(path, markup)) doubt(path, FRAGMENT);
    else if (needsBuild(path, markup)) survey.leftOut.set(path, NEEDS_BUILD);
    else survey.pages.set(path, markup);
  }

  for (const path of await listHtmlFiles(folder, dir)) {
    const reason = reasonByPlace(routeOf(dir, path));
    if (isIgnored(path)) survey.leftOut.set(path, IGNORED);
    else if (reason) doubt(path, reason);
    else await judge(path, { isLinked: false });
  }
  // The map grows while it is read, so the links of a page that a link led to count too.
  for (const [path, { links }] of survey.pages) {
    if (doubted.size === 0) break;
    const roots = foldersAround(path).filter((root) => isUnder(dir, `${root}/`));
    for (const link of new Set(links)) {
      const targets = roots.map((root) => findReferencedFile(folder, root, path, link));
      const target = targets.find((file) => file !== undefined && doubted.has(file));
      if (!target) continue;
      doubted.delete(target);
      survey.leftOut.delete(target);
      await judge(target, { isLinked: true });
    }
  }
  return survey;
}
