// Builds the designs and their disguised copies, and proves in a plain browser what they claim.
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveFolder } from '../../dist/site/serve.js';
import { openPlainPage } from './plain-browser.js';
import { copySite, routeOf } from './sites.js';

const SEED = 20260;
const HEIGHT_PX = 800;
const MIN_WRAPPERS = 5;
const TOLERANCE_PX = 0.1;

/** Calls a function of `in-page/` in the tab. */
function call(tab, file, name, argument) {
  return tab.evaluate(
    async ([path, name, argument]) => (await import(path))[name](argument),
    [`/in-page/${file}.js`, name, argument],
  );
}

const takePicture = (tab) => tab.screenshot({ fullPage: true });

function checkAmount({ from, to }, [before, after]) {
  const stated = Number.parseFloat(to) - Number.parseFloat(from);
  if (Math.abs(after - before - stated) < TOLERANCE_PX) return;
  throw new Error(`What is drawn went from ${before} to ${after} px, not by ${stated} px`);
}

/** Serves a copy of the site in `root`, beside whose pages the designs and copies are written. */
export async function openWorkshop(browser, site, sitesFolder, root) {
  await copySite(site, sitesFolder, root);
  const webRoot = join(root, site.webRoot);
  await cp(new URL('in-page', import.meta.url), join(webRoot, 'in-page'), { recursive: true });
  const server = await serveFolder(webRoot);

  async function publish(name, markup) {
    const route = routeOf(site, `${name}.html`);
    await writeFile(join(webRoot, route), markup);
    return server.origin + route;
  }

  async function prepare(page, width) {
    const tab = await openPlainPage(browser, server.origin, { width, height: HEIGHT_PX });
    const publishAs = (role, markup) => publish(`${page}-${width}-${role}`, markup);

    async function load(url) {
      await tab.goto(url);
      await call(tab, 'document', 'settle');
    }

    async function look(url) {
      await load(url);
      const layout = await call(tab, 'document', 'describeLayout');
      return { layout, picture: await takePicture(tab) };
    }

    await load(server.origin + routeOf(site, page));
    await tab.locator('#nprogress').waitFor({ state: 'detached' });
    const design = await publishAs('design', await call(tab, 'document', 'serialise'));
    const original = await look(design);
    const { wrappers, wrapped, disguised } = await call(tab, 'disguise', 'disguise', SEED);
    if (wrappers < MIN_WRAPPERS) throw new Error(`${page} took only ${wrappers} wrappers`);
    const proof = await look(await publishAs('wrapped', wrapped));
    if (proof.layout !== original.layout) throw new Error(`Wrappers change the layout of ${page}`);
    const undeviated = await publishAs('undeviated', disguised);
    const { picture } = await look(undeviated);

    /** Leaves the deviation in the tab, for `isNear`. */
    async function deviate(entry) {
      await load(undeviated);
      const drawn = await call(tab, 'deviate', 'deviate', entry);
      if (drawn) checkAmount(entry, drawn);
      if (picture.equals(await takePicture(tab))) throw new Error('No pixel changed');
      return { drawn, url: await publishAs(entry.name, await call(tab, 'document', 'serialise')) };
    }

    const isNear = (selector) => call(tab, 'deviate', 'isNearDeviation', selector);
    return { design, undeviated, wrappers, deviate, isNear, close: () => tab.close() };
  }

  return { prepare, close: () => server.close() };
}
