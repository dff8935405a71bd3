// Proves that a loaded page is the same on both sides, so that it needs no check.

import type { Survey } from '../browser/facts.ts';
import type { Tab } from '../browser/tab.ts';
import { normaliseAddress, normaliseMessage } from '../checks/shared/problems.ts';
import { type CodeCache, ranChangedCode } from '../probe/changed-code.ts';
import type { Stage } from '../probe/stage.ts';
import type { Settings } from './settings.ts';
import { firstWidth, planFor, type ScriptCache } from './sweep.ts';

export interface Selection {
  /** Changed pictures, fonts, data and scripts. A page that names one is checked. */
  names: string[];
  code: CodeCache;
}

interface Account {
  markup: string;
  styles: string;
  /** Errors and failed requests. */
  trouble: string;
  addresses: string;
}

async function accountOf(tab: Tab): Promise<Account> {
  const { markup, styles } = await tab.call('substance');
  const { origin, problems, requests } = tab.log;
  const { host } = new URL(origin);
  const local = (text: string): string =>
    text.replaceAll(host, '').replaceAll(encodeURIComponent(host), '');
  const trouble = [
    ...problems.map(({ message }) => normaliseMessage(message, origin)),
    ...requests
      .filter(({ failure, status = 0 }) => failure !== undefined || status >= 400)
      .map(({ url }) => normaliseAddress(url, origin)),
  ];
  return {
    markup: local(markup),
    styles: local(styles),
    trouble: [...new Set(trouble)].sort().join(),
    addresses: requests.map(({ url }) => url).join(' '),
  };
}

async function isSameNow(stage: Stage, { names, code }: Selection): Promise<boolean> {
  const { head, base } = await stage.both(({ tab }) => accountOf(tab));
  if (!stage.base || !base) return false;
  if (head.markup !== base.markup || head.styles !== base.styles) return false;
  if (head.trouble !== base.trouble) return false;
  const mentions = `${head.addresses} ${head.markup} ${head.styles}`;
  if (names.some((name) => mentions.includes(name))) return false;
  return !(await ranChangedCode(stage.head.tab, stage.base.tab, code));
}

/**
 * For a page that has just loaded, with the head counting its calls. Equal markup and styles look
 * equal at every width, so only what scripts make of a width needs a look. `moved` tells whether
 * the page has left the state in which it loaded.
 */
export async function proveUnchanged(
  stage: Stage,
  onLoad: Survey,
  { settings, scripts }: { settings: Settings; scripts: ScriptCache },
  selection: Selection,
): Promise<{ isUnchanged: boolean; moved: boolean }> {
  if (!(await isSameNow(stage, selection))) return { isUnchanged: false, moved: false };
  if (!onLoad.watchesWidth) return { isUnchanged: true, moved: false };

  await stage.nudge();
  const plan = await planFor(stage, onLoad, settings, scripts);
  stage.reloads = plan.reloads;
  const widths = new Set([
    ...settings.range,
    ...settings.viewports,
    ...plan.scriptEdges,
    ...plan.reloads,
  ]);
  for (const width of [...widths].sort((a, b) => a - b)) {
    if (width === firstWidth(settings)) continue;
    await stage.goTo(width);
    if (!(await isSameNow(stage, selection))) return { isUnchanged: false, moved: true };
  }
  return { isUnchanged: true, moved: true };
}
