import { launchBrowser } from '../browser/launch.ts';
import { openChange } from '../change/change.ts';
import { findCommit, openRepository } from '../change/repository.ts';
import type { Config } from '../config/schema.ts';
import { prepareReportFolder } from '../output/folder.ts';
import { messageOf } from '../report/errors.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { findSite } from '../site/find.ts';
import { NO_PAGES } from './no-site.ts';
import { loadPolicy } from './policy.ts';
import { render } from './render.ts';

/** `untried` says nothing against the site: there is none, or this machine cannot try it. */
export type BootTrial =
  { state: 'booted'; pages: number } | { state: 'untried' | 'failed'; reason: string };

const PAGES_TRIED = 2;

async function renderSample(head: string, config: Config): Promise<BootTrial> {
  const site = await findSite(head, config);
  if (!site) return { state: 'untried', reason: `${NO_PAGES}. The review needs no config.` };
  try {
    await (await launchBrowser()).close();
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    return { state: 'untried', reason: `no browser starts here (${cause}). Run: lookgate doctor` };
  }
  // The shortest routes are the front page and its neighbours.
  const pages = site.routes.toSorted((a, b) => a.length - b.length).slice(0, PAGES_TRIED);
  const sample = { ...config, app: config.app ?? { dir: site.dir || '.' }, pages };
  // Against an empty base, no page counts as unchanged.
  const [base, out] = await Promise.all([createScratch(), createScratch()]);
  try {
    await prepareReportFolder(out.dir);
    const folders = { base: base.dir, head };
    const { coverage } = await render({
      folders,
      renames: {},
      changes: [],
      config: sample,
      out: out.dir,
    });
    const failed = coverage.find(({ state }) => state === 'failed');
    if (failed) return { state: 'failed', reason: `${failed.subject}: ${failed.reason}` };
    return { state: 'booted', pages: pages.length };
  } finally {
    await Promise.all([base.remove(), out.remove()]);
  }
}

/** Runs the gate's own render on a few pages of the last commit. */
export async function tryBoot(root: string): Promise<BootTrial> {
  const { config } = await loadPolicy(root);
  if (config.app === 'off') return { state: 'untried', reason: 'the config says app: off.' };
  if (!(await findCommit(await openRepository(root), 'HEAD'))) {
    return { state: 'untried', reason: 'the repository has no commit yet.' };
  }
  const change = await openChange({ cwd: root, base: 'HEAD', head: 'HEAD' });
  try {
    return await renderSample(await change.checkout('head'), config);
  } catch (error) {
    return { state: 'failed', reason: messageOf(error) };
  } finally {
    await change.close();
  }
}
