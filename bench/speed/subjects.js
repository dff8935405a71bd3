// What is timed. A subject takes a change with `apply`, and `build` makes its web root for a peer.

import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { applyEdits } from '../lib/edits.js';
import { BASE_BRANCH, createRepository, writeConfig } from '../lib/repository.js';
import { listPages, routeOf } from '../lib/sites.js';
import { changesOf, changesOfApp } from './changes.js';

/** At most so many, evenly spread, and always the one that is reworded. */
function choosePages(all, most, reworded) {
  const others = all.filter((page) => page !== reworded);
  const step = others.length / Math.min(others.length, most - 1);
  const count = Math.round(others.length / step);
  return [reworded, ...Array.from({ length: count }, (_, at) => others[Math.floor(at * step)])];
}

export async function openSite(site, { sites, pages: most }, scratch) {
  const { root, prepare } = await createRepository(site, sites, join(scratch, site.name));
  const changes = changesOf(site);
  const all = await listPages(site, root);
  const routes = choosePages(all, most, changes.page).map((page) => routeOf(site, page));
  const listed = routes.length < all.length ? routes : undefined;
  return {
    name: site.name,
    root,
    changes,
    apply: (edits) => prepare({ name: site.name, edits }, listed),
    install: async () => {},
    build: async () => ({ webRoot: join(root, site.webRoot), routes }),
  };
}

/** A clone of an app whose `npm run build` writes HTML files into `dist`. */
export async function openApp(options, scratch) {
  const [root, copy] = [join(scratch, 'app'), join(scratch, 'app-for-peers')];
  await execa('git', ['clone', '--quiet', options.app, root]);
  const git = (...args) => execa('git', args, { cwd: root });
  await git('checkout', '--quiet', '-B', BASE_BRANCH);
  await writeConfig(root);
  const npm = (...args) => execa('npm', args, { cwd: copy });
  const copySources = () =>
    cp(root, copy, { recursive: true, filter: (path) => basename(path) !== '.git' });
  return {
    name: basename(options.app),
    root,
    changes: changesOfApp(options),
    async apply(edits) {
      await git('reset', '--quiet', '--hard');
      await applyEdits(root, { name: 'app', edits });
      await copySources();
    },
    async install() {
      await execa('rm', ['-rf', 'node_modules'], { cwd: copy });
      await npm('install', '--no-audit', '--no-fund');
    },
    async build() {
      await npm('run', 'build');
      const webRoot = join(copy, options.dist);
      const pages = await glob('**/*.html', { cwd: webRoot });
      return { webRoot, routes: pages.map((page) => `/${page.replace(/index\.html$/, '')}`) };
    },
  };
}
