// One project in two sizes, with something for every command to work on.

import { readFileSync } from 'node:fs';
import { support } from '../app/stage.js';

const { PLAIN_SITE, script, style } = support;

export const SIZES = {
  small: { pages: 1, rows: 0, assets: 0, scripts: 1, items: 1 },
  large: { pages: 3, rows: 100, assets: 2000, scripts: 300, items: 10 },
};

export const POSTER = readFileSync(
  new URL('../../examples/posters/sale.json', import.meta.url),
  'utf8',
);

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filesOf = (count, make) => Object.fromEntries(times(count, make));

function pageOf(rows) {
  const list = times(rows, (row) => `<p><b>Plan ${row}</b> has <a href="#">backups</a>.</p>\n`);
  return PLAIN_SITE['index.html'].replace('</html>', `${list.join('')}</html>`);
}

function moduleOf(index) {
  const define = (at) => `export function add${at}(value) {\n  return value + ${index + at};\n}\n`;
  return times(40, define).join('\n');
}

/** The change makes every page overflow, and leaves a `debugger` in one of its scripts. */
export function createInput({ pages, rows, assets, scripts, items }) {
  const routes = times(pages, (index) => (index ? `page-${index}.html` : 'index.html'));
  const posters = times(items, (index) => `specs/poster-${index}.json`);
  const requests = times(items, (index) => ({ kind: 'text', text: `Fresh bread ${index}` }));
  const contract = times(items, () => ({ type: 'visible', selector: 'h1' }));
  return {
    routes,
    posters,
    requests,
    page: pageOf(rows),
    base: {
      ...PLAIN_SITE,
      ...filesOf(pages, (index) => [routes[index], pageOf(rows)]),
      ...filesOf(assets, (index) => [`assets/${index % 20}/${index}.txt`, `Asset ${index}\n`]),
      ...filesOf(items, (index) => [posters[index], POSTER.replace('40%', `${index + 10}%`)]),
      'requests.json': JSON.stringify(requests),
      'contract.json': JSON.stringify(contract),
      '.github/workflows/gate.yml': 'name: Lookgate\n',
    },
    change: {
      ...style(true),
      ...script(true),
      ...filesOf(scripts - 1, (index) => [`lib/module-${index}.js`, moduleOf(index)]),
    },
  };
}
