// Weak evidence of a site. A committed home page that works comes before any of it.

import which from 'which';
import { type Framework, START_SCRIPT } from './framework.ts';
import type { Project } from './project.ts';
import { findBuildScript } from './scripts.ts';

const VIEWS =
  '{,*/,*/*/}{views,templates}/**/*.{html,ejs,pug,hbs,handlebars,njk,liquid,erb,twig,jinja,j2}';
const WEB_SERVERS = ['express', 'fastify', 'koa', '@hapi/hapi', 'hono', '@nestjs/core'];

function hasViews(project: Project): boolean {
  return project.list(VIEWS).some((path) => !/mail|test|example|fixture/i.test(path));
}

function readProcfile(project: Project): string | undefined {
  return /^web:\s*(\S.*)/m.exec(project.read('Procfile'))?.[1]?.trim();
}

export const buildScript: Framework = {
  name: 'a build script',
  isGuessed: true,
  detect(project, { unbuilt, home }) {
    // A site that Vite builds has been found before this.
    if (project.isLibrary || project.uses('electron', 'vite') || !findBuildScript(project, {}))
      return false;
    // The plugin's template looks like a page, but for its missing scripts.
    if (project.uses('html-webpack-plugin')) return !home?.hasCode;
    return !home && unbuilt.length > 0;
  },
  builder: {},
};

export const servers: Framework[] = [
  {
    name: 'a Node server',
    isGuessed: true,
    detect(project, { home }) {
      if (home || project.isLibrary || !project.manifest.scripts.start) return false;
      return project.uses(...WEB_SERVERS) && hasViews(project);
    },
    builder: {},
    serving: async () => ({ start: START_SCRIPT }),
  },
  {
    name: 'a Procfile',
    isGuessed: true,
    detect: (project, { home }) =>
      !home && readProcfile(project) !== undefined && hasViews(project),
    async serving(project) {
      const start = readProcfile(project);
      return start === undefined ? undefined : { start };
    },
  },
  {
    name: 'PHP',
    isGuessed: true,
    detect: (project, { home }) =>
      !home && project.has('index.php') && which.sync('php', { nothrow: true }) !== null,
    serving: async () => ({ start: 'php -S 127.0.0.1:$PORT' }),
  },
];
