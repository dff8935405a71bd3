import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import type { AppConfig } from '../config/app.ts';
import { isVendored, matchGlobs } from '../config/paths.ts';
import { appConfigsOf, type Config } from '../config/schema.ts';
import type { App, Serving } from './app.ts';
import { listCommands } from './boot/workbench.ts';
import { type Detected, detectAll, detectIn } from './frameworks/detect.ts';
import { buildScript } from './frameworks/guesses.ts';
import { describeOutput, findOutput, listHtml } from './frameworks/output.ts';
import { Project } from './frameworks/project.ts';
import { findBuildScript, planBuild } from './frameworks/scripts.ts';
import { sourcesOf } from './frameworks/sources.ts';
import { storybook } from './frameworks/storybook.ts';
import { listRoutes, tidyBasePath } from './routers/routes.ts';
import { isHtmlFile, isInside } from './routes.ts';
import { type Survey, surveyFolder } from './survey.ts';

interface Plan extends Detected {
  config: AppConfig;
  /** The app whose source declares the routes, where the config runs it from another folder. */
  source?: Detected;
}

const APP_FILE = /(^|\/)package\.json$|^(Procfile|index\.php|\.gitmodules)$/;

/** False when a side with these files surely has no app that detection would find. */
export function mayHaveApp(paths: string[]): boolean {
  return paths.some((path) => isHtmlFile(path) || (APP_FILE.test(path) && !isVendored(path)));
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The folder that a key names, from the top of the checkout. It need not exist. */
function resolveFolder(from: Project, key: string, value: string): string {
  const dir = from.locate(value.replaceAll('\\', '/')).replace(/\/$/, '');
  const path = join(from.folder, dir);
  const isLinkedOut = existsSync(path) && !isInside(realpathSync(from.folder), realpathSync(path));
  if (!isInside(from.folder, path) || isLinkedOut || (key === 'root' && isAbsolute(value))) {
    throw new Error(`app.${key} "${value}" leads out of the repository. Name a folder inside it.`);
  }
  return dir;
}

function chooseFramework(project: Project, config: AppConfig, survey: Survey): Detected {
  const found = detectIn(project, survey);
  const wantsStories = /storybook/.test([config.build, config.dir, config.start].join());
  const chosen = found.find(({ framework }) => (framework === storybook) === wantsStories);
  const isSpelledOut = config.build ?? config.start ?? config.dir ?? config.url;
  if (chosen || isSpelledOut) return chosen ?? { project };
  // That the config names the folder is the evidence of a site.
  const isBuilt = findBuildScript(project, {}) && !sourcesOf(project, survey).home;
  return found[0] ?? { project, framework: isBuilt ? buildScript : undefined };
}

function planEntry(config: AppConfig, survey: Survey, whole: Config): Plan[] {
  const top = new Project(survey.folder, '');
  const detect = (): Detected[] => detectAll(survey, matchGlobs(whole.ignore));
  const detectSites = (): Detected[] => detect().filter(({ framework }) => framework !== storybook);
  if (config.root) {
    const root = resolveFolder(top, 'root', config.root);
    if (!isFolder(join(top.folder, root))) {
      throw new Error(
        `app.root "${config.root}" is not a folder of the repository. Name the app's folder, from the top.`,
      );
    }
    return [{ ...chooseFramework(new Project(top.folder, root), config, survey), config }];
  }
  // What the config spells out was written from the top.
  if (config.dir || config.start || config.build || config.url) {
    const chosen = chooseFramework(top, config, survey);
    const sites = chosen.framework ? [] : detectSites();
    return [{ ...chosen, config, source: sites.length === 1 ? sites[0] : undefined }];
  }
  const found = detect();
  const isForOneApp = Array.isArray(whole.app) || config.name || config.pages;
  const apps = isForOneApp && found.length > 1 ? detectSites() : found;
  if (isForOneApp && apps.length !== 1) {
    const roots = found.map(({ project }) => project.root || '.').join(', ');
    throw new Error(
      `The config describes one app, but there are several: ${roots}. Name its folder in app.root.`,
    );
  }
  return apps.map((app) => ({ ...app, config }));
}

function planCommands({ project, framework, config }: Plan): App['build'] | undefined {
  if (config.url || config.build === 'off') return undefined;
  if (config.build) return () => listCommands(config.build);
  if (!config.dir) return framework?.builder && planBuild(project, framework.builder);
  const dir = resolveFolder(project, 'dir', config.dir);
  if (new Project(project.folder, dir).list('**/*.{html,htm}').length > 0) return undefined;
  const builder = framework?.builder ?? (findBuildScript(project, {}) ? {} : undefined);
  return builder && planBuild(project, builder);
}

async function findServing(
  plan: Plan,
  folder: string,
  committed: Set<string>,
): Promise<Serving | undefined> {
  const { config, framework } = plan;
  const project = new Project(folder, plan.project.root);
  if (config.url) return undefined;
  if (config.dir) return describeOutput(project, resolveFolder(project, 'dir', config.dir));
  const find = (hints?: string[]): Promise<Serving | undefined> =>
    findOutput(project, committed, hints);
  if (config.start && !framework) return { start: config.start };
  const found = await (framework?.serving ? framework.serving(project, find) : find());
  const basePath = tidyBasePath(found?.basePath);
  return config.start ? { start: config.start, basePath } : found && { ...found, basePath };
}

function nameOf({ project, framework, config }: Plan, plans: Plan[]): string {
  if (config.name) return config.name;
  if (plans.length === 1) return '';
  const sharesRoot = plans.filter((plan) => plan.project.root === project.root).length > 1;
  return sharesRoot && framework === storybook
    ? posix.join(project.root, 'storybook')
    : project.root;
}

function createApp(plan: Plan, name: string, committed: Set<string>): App {
  const { project, config } = plan;
  const build = planCommands(plan);
  const dir = config.dir && resolveFolder(project, 'dir', config.dir);
  const makesFiles =
    build || config.url || config.prepare || listCommands(config.install).length > 0;
  if (dir && !makesFiles && !isFolder(join(project.folder, dir))) {
    throw new Error(
      `app.dir "${config.dir}" is not a folder of the repository. Name one whose files are committed, or add the app.build that makes it.`,
    );
  }
  const framework = config.dir && !build ? undefined : plan.framework;
  const isPlain = !(makesFiles || framework || config.start || config.services || config.proxy);
  const isSpelledOut = Boolean(
    config.root ?? config.dir ?? config.start ?? config.build ?? config.url,
  );
  const source = plan.source ?? plan;
  return {
    name,
    root: project.root,
    config,
    framework: framework?.name,
    isPlain,
    isGuessed: framework?.isGuessed === true && !isSpelledOut,
    hasPackages:
      !config.url &&
      Boolean(build || framework || config.start || config.prepare) &&
      project.has('package.json'),
    env: framework?.env ?? {},
    build: build ?? (() => []),
    serving: (folder) => findServing(plan, folder, committed),
    routes: (folder, serving, basePath) =>
      listRoutes(new Project(folder, source.project.root), source.framework, serving, basePath),
  };
}

/** The apps of one side's checkout, before anything is built. Throws for a config that cannot work. */
export async function findApps(folder: string, config: Config): Promise<App[]> {
  const entries = appConfigsOf(config);
  if (entries.length === 0) return [];
  const survey = await surveyFolder(folder, '', config.ignore);
  const committed = new Set(listHtml(folder));
  const plans = entries.flatMap((entry) => planEntry(entry, survey, config));
  const apps = plans.map((plan) => createApp(plan, nameOf(plan, plans), committed));
  const twin = apps.find((app, index) => apps.findIndex(({ name }) => name === app.name) < index);
  if (twin) {
    throw new Error(
      `Two apps are named "${twin.name || '.'}". Give each its own "name" or "root".`,
    );
  }
  return apps;
}
