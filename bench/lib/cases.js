import { join } from 'node:path';
import { check } from '../../dist/index.js';
import { BASE_BRANCH } from './repository.js';
import { routeOf } from './sites.js';

/** The `faults` or `harmless` cases of the sites whose `site/name` matches the pattern. */
export async function loadCases(kind, sites, pattern = /./) {
  const cases = [];
  for (const site of sites) {
    const module = await import(`../cases/${site.name}/${kind}.js`);
    for (const entry of module[kind]) {
      const id = `${site.name}/${entry.name}`;
      cases.push({ ...entry, id, site, route: routeOf(site, entry.page) });
    }
  }
  return cases.filter(({ id }) => pattern.test(id));
}

/** Runs the gate on one case, and gives its Report. */
export async function checkCase(context, kind, entry) {
  const repository = await context.repositoryOf(entry.site);
  // A real config would still list the page that a new one was copied from.
  const original = entry.copyOf ? [routeOf(entry.site, entry.copyOf)] : [];
  await repository.prepare(entry, [entry.route, ...original]);
  const out = join(context.out, kind, entry.id);
  return check({ cwd: repository.root, base: BASE_BRANCH, out });
}
