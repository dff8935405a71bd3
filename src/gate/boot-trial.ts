import { startChromium } from '../browser/launch.ts';
import { openChange } from '../change/change.ts';
import { findCommit, openRepository } from '../change/repository.ts';
import type { Config } from '../config/schema.ts';
import { prepareReportFolder } from '../output/folder.ts';
import { firstLineOf, messageOf } from '../report/errors.ts';
import { isUnreachable } from '../report/reach.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { loadPolicy } from './policy/load.ts';
import { NO_PAGES } from './render/no-site.ts';
import { findPairs } from './render/pairs.ts';
import { render } from './render/render.ts';
import type { RenderRequest } from './render/request.ts';

/** `untried` says nothing against the site: there is none, or this machine cannot try it. */
export type BootTrial =
  | { state: 'booted'; pages: number; obstacle?: string }
  | { state: 'untried' | 'failed'; reason: string };

const PAGES_TRIED = 2;
const NO_SITE = { state: 'untried', reason: `${NO_PAGES}. The review needs no config.` } as const;

async function renderSample(request: RenderRequest): Promise<BootTrial> {
  if (!(await findPairs(request)).some(({ head }) => head)) return NO_SITE;
  try {
    await (await startChromium()).close();
  } catch (error) {
    const cause = firstLineOf(error);
    return { state: 'untried', reason: `no browser starts here (${cause}). Run: lookgate doctor` };
  }
  await prepareReportFolder(request.out);
  const { coverage } = await render(request);
  const failed = coverage.find(({ state }) => state === 'failed');
  if (failed) return { state: 'failed', reason: `${failed.subject}: ${failed.reason}` };
  const pages = coverage.filter(({ kind, state }) => kind === 'page' && state === 'checked').length;
  const walled = coverage.find(isUnreachable);
  const obstacle = walled && `${walled.subject} is ${walled.reason}`;
  return pages > 0 ? { state: 'booted', pages, obstacle } : NO_SITE;
}

async function tryCommit(root: string, config: Config): Promise<BootTrial> {
  const change = await openChange({ cwd: root, base: 'HEAD', head: 'HEAD' });
  // Against an empty base, no page counts as unchanged.
  const [base, out] = await Promise.all([createScratch(), createScratch()]);
  try {
    return await renderSample({
      folders: { base: base.dir, head: await change.checkout('head') },
      commits: change.commits,
      userFolder: root,
      renames: {},
      changedPaths: await change.listFiles('head'),
      changes: [],
      config,
      sample: PAGES_TRIED,
      out: out.dir,
    });
  } catch (error) {
    return { state: 'failed', reason: messageOf(error) };
  } finally {
    await Promise.all([change.close(), base.remove(), out.remove()]);
  }
}

/** Runs the gate's own render on a few pages of the last commit. */
export async function tryBoot(root: string): Promise<BootTrial> {
  const { config } = await loadPolicy(root);
  if (config.app === 'off') return { state: 'untried', reason: 'the config says app: off.' };
  if (!(await findCommit(await openRepository(root), 'HEAD'))) {
    return { state: 'untried', reason: 'the repository has no commit yet.' };
  }
  return tryCommit(root, config);
}
