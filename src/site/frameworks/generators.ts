// Tools that always make a site of static files, and need no more than a name and a command.

import type { Framework } from './framework.ts';
import { hasScriptFor } from './scripts.ts';

function inFolders(...hints: string[]): Framework['serving'] {
  return (_project, findOutput) => findOutput(hints);
}

const ELEVENTY = /(^|[\s/])eleventy(\s|$)(?!.*--(serve|watch))/;
const VITEPRESS = /\bvitepress build\b/;
const PARCEL = /\bparcel build\b/;

export const generators: Framework[] = [
  {
    name: 'Eleventy',
    detect: (project) =>
      project.uses('@11ty/eleventy') && (!project.isLibrary || hasScriptFor(project, ELEVENTY)),
    builder: { pattern: ELEVENTY, command: 'eleventy' },
  },
  {
    name: 'Create React App',
    detect: (project) =>
      project.uses('react-scripts') && project.has('public/index.html') && !project.uses('vite'),
    builder: {
      pattern: /\b(react-scripts|craco|react-app-rewired) build\b/,
      command: 'react-scripts build',
    },
    // With CI set, it fails on a linter's warning.
    env: { CI: 'false', DISABLE_ESLINT_PLUGIN: 'true' },
    serving: inFolders('build'),
  },
  {
    name: 'Vue CLI',
    detect: (project) =>
      project.uses('@vue/cli-service') && !hasScriptFor(project, /--target[ =](lib|wc)/),
    builder: { pattern: /\bvue-cli-service build\b/, command: 'vue-cli-service build' },
  },
  {
    name: 'Angular',
    detect: (project) => /"projectType":\s*"application"/.test(project.read('angular.json')),
    builder: { pattern: /\bng build\b/, command: 'ng build' },
  },
  {
    name: 'Gatsby',
    detect: (project) =>
      project.uses('gatsby') && hasScriptFor(project, /\bgatsby (build|develop)\b/),
    builder: { pattern: /\bgatsby build\b/, command: 'gatsby build' },
    serving: inFolders('public'),
  },
  {
    name: 'Docusaurus',
    detect: (project) => project.readConfig('docusaurus') !== '',
    builder: { pattern: /\bdocusaurus build\b/, command: 'docusaurus build', isSideline: true },
    serving: inFolders('build'),
  },
  {
    name: 'VitePress',
    detect: (project) => hasScriptFor(project, VITEPRESS),
    builder: { pattern: VITEPRESS, command: 'vitepress build', isSideline: true },
    serving: inFolders('.vitepress/dist', 'docs/.vitepress/dist'),
  },
  {
    name: 'Parcel',
    detect: (project) =>
      hasScriptFor(project, /\bparcel build\b.*\.html/) ||
      (hasScriptFor(project, PARCEL) && /\.html/.test(String(project.manifest.source))),
    builder: { pattern: PARCEL, command: 'parcel build' },
  },
];
