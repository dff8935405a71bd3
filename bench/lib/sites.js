import { cp, readdir, readFile, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';

/**
 * `folder` is the unpacked npm package, `parts` what is copied from it, `webRoot` what is served
 * and `pageFolder` the folder of the pages inside the web root. Its pages load `stylesheet`.
 */
const SITES = [
  {
    name: 'sb-admin-2',
    folder: 'startbootstrap-sb-admin-2',
    parts: ['.'],
    webRoot: '.',
    pageFolder: '',
    stylesheet: 'css/sb-admin-2.min.css',
  },
  {
    name: 'gentelella',
    folder: 'gentelella',
    parts: ['dist'],
    webRoot: 'dist',
    pageFolder: 'production/',
    stylesheet: 'dist/assets/main-v4-DB_ReeJG.css',
  },
  {
    name: 'gentelella-rtl',
    folder: 'gentelella-rtl',
    parts: ['public', 'build', 'vendors'],
    webRoot: '.',
    pageFolder: 'public/',
    stylesheet: 'build/css/custom.min.css',
    prunedFolder: 'vendors/',
  },
];

const LOADED_BY_STYLES = /\.(css|woff2?|ttf|png|gif)$/;

/** The sites that a comma-separated list names, or all of them. */
export function chooseSites(names) {
  if (!names) return SITES;
  return names.split(',').map((name) => {
    const site = SITES.find((candidate) => candidate.name === name);
    if (site) return site;
    throw new Error(`No site is called ${name}. Choose from ${SITES.map((s) => s.name)}.`);
  });
}

export const routeOf = (site, page) => `/${site.pageFolder}${page}`;

/** The file names of the pages in a copy of the site. */
export async function listPages(site, root) {
  const names = await readdir(join(root, site.webRoot, site.pageFolder));
  return names.filter((name) => name.endsWith('.html')).sort();
}

async function readPages(site, root) {
  const folder = join(root, site.webRoot, site.pageFolder);
  const pages = await listPages(site, root);
  const texts = await Promise.all(pages.map((page) => readFile(join(folder, page), 'utf8')));
  return texts.join('\n');
}

/** Leaves out the vendors' sources, tests and manuals: no page loads them, and they slow each run. */
export async function copySite(site, sitesFolder, target) {
  const source = join(sitesFolder, site.folder);
  const markup = await readPages(site, source);

  async function isNeeded(file) {
    const path = relative(source, file).replaceAll(sep, '/');
    if (!site.prunedFolder || !path.startsWith(site.prunedFolder)) return true;
    if ((await stat(file)).isDirectory()) return true;
    return LOADED_BY_STYLES.test(path) || markup.includes(path);
  }

  for (const part of site.parts) {
    await cp(join(source, part), join(target, part), { recursive: true, filter: isNeeded });
  }
}
