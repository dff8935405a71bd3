import type { Survey } from '../survey.ts';
import { astro } from './astro.ts';
import type { Framework } from './framework.ts';
import { generators } from './generators.ts';
import { buildScript, servers } from './guesses.ts';
import { next } from './next.ts';
import { nuxt } from './nuxt.ts';
import { Project } from './project.ts';
import { remix } from './remix.ts';
import { listRoots } from './roots.ts';
import { sourcesOf } from './sources.ts';
import { isPlaceholder, storybook } from './storybook.ts';
import { sveltekit } from './sveltekit.ts';
import { vite } from './vite.ts';

export interface Detected {
  project: Project;
  framework?: Framework;
}

/** The first that matches wins, so those that are built on Vite come before it. */
const FRAMEWORKS = [
  next,
  nuxt,
  sveltekit,
  astro,
  remix,
  vite,
  ...generators,
  buildScript,
  ...servers,
];

function isDocumentation({ project, framework }: Detected): boolean {
  return framework?.builder?.isSideline === true || /(^|\/)docs?$/.test(project.root);
}

/** The app in one folder, and then its Storybook. */
export function detectIn(project: Project, survey: Survey): Detected[] {
  const sources = sourcesOf(project, survey);
  const main = FRAMEWORKS.find((framework) => framework.detect(project, sources));
  const hasStories = storybook.detect(project, sources);
  const found = main && !(hasStories && isPlaceholder(project)) ? [main] : [];
  return [...found, ...(hasStories ? [storybook] : [])].map((framework) => ({
    project,
    framework,
  }));
}

/** Every app of a checkout. One without a framework is a site of committed files. */
export function detectAll(survey: Survey, isIgnored: (path: string) => boolean): Detected[] {
  const top = new Project(survey.folder, '');
  const all = listRoots(top)
    .filter((root) => root === '' || !isIgnored(`${root}/package.json`))
    .flatMap((root) => detectIn(new Project(survey.folder, root), survey));
  const isSite = ({ framework }: Detected): boolean => framework !== storybook;
  // Beside a sure site, a guess is as a rule its backend. Documentation has none.
  const hasSureSite = all.some((app) => !app.framework?.isGuessed && !isDocumentation(app));
  const apps = all.filter(({ framework }) => !(hasSureSite && framework?.isGuessed));
  const isTopTaken = apps.some((app) => isSite(app) && app.project.root === '');
  const hasPlainSite = !isTopTaken && sourcesOf(top, survey).home?.path === 'index.html';
  return hasPlainSite || apps.length === 0 ? [{ project: top }, ...apps] : apps;
}
