import { Parser } from 'htmlparser2';
import { fetchText } from './fetch-text.ts';
import { routeAt } from './route-kinds.ts';

const NAMES = ['sitemap.xml', 'sitemap-index.xml', 'sitemap_index.xml'];
const MAX_FILES = 10;

function addressesIn(xml: string): { isIndex: boolean; urls: URL[] } {
  const found = { isIndex: false, urls: [] as URL[] };
  let text = '';
  const handlers = {
    onopentag(name: string): void {
      found.isIndex ||= name === 'sitemapindex';
      text = '';
    },
    ontext(part: string): void {
      text += part;
    },
    onclosetag(name: string): void {
      if (name === 'loc' && URL.canParse(text.trim())) found.urls.push(new URL(text.trim()));
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return found;
}

/** A sitemap names the production host. Only its paths are taken, and only `origin` is asked. */
export async function readSitemap(
  origin: string,
  basePath: string,
  headers: Record<string, string>,
): Promise<string[]> {
  const files = new Set(NAMES.map((name) => `${basePath}/${name}`));
  const routes: string[] = [];
  for (const file of files) {
    const { isIndex, urls } = addressesIn(await fetchText(origin + file, headers));
    for (const url of urls) {
      if (!isIndex) routes.push(routeAt(url));
      else if (files.size < MAX_FILES) files.add(url.pathname);
    }
  }
  return routes;
}
