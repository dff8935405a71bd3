// Proves that a loaded page is the same on both sides, so that it needs no check.

import { hash } from 'node:crypto';
import type { Survey } from '../browser/facts.ts';
import { hasFailed, ownFiles } from '../browser/log.ts';
import type { Tab } from '../browser/tab.ts';
import { normaliseAddress, normaliseMessage } from '../checks/shared/problems.ts';
import { type CodeCache, ranChangedCode, withoutData } from '../probe/changed-code.ts';
import { changedRules } from '../probe/changed-rules.ts';
import { ascending } from '../probe/plan.ts';
import type { Stage } from '../probe/stage.ts';
import { keysIn } from '../site/file-names.ts';
import { tagsOf, withoutIncidentals } from './incidentals.ts';
import type { FileCache } from './page-files.ts';
import { linkedRules } from './page-files.ts';
import type { Settings } from './settings.ts';
import { firstWidth, planFor, type ScriptCache } from './sweep.ts';

export const LOADS_THE_SAME = 'nothing that it loads differs';
export const SHOWS_THE_SAME = 'its markup, styles and errors are the same, and no changed code ran';

export interface Selection {
  /** The keys of the names of changed pictures, fonts, data and scripts. A page with one is checked. */
  names: string[];
  code: CodeCache;
  /** By address: the text of a style sheet, or the hash of a picture. */
  files: Map<string, string>;
}

export function createSelection(names: string[]): Selection {
  return { names, code: { scripts: new Map(), old: new Set() }, files: new Map() };
}

/** All that decides how a loaded page looks, as texts to compare. */
interface Account {
  markup: string;
  styles: string;
  /** Errors and failed requests. */
  trouble: string;
  /** Inline scripts, and the addresses of outside ones. */
  scripts: string;
  /** A server can draw another picture under the same name. */
  pictures: string;
}

/** No script sees the parser attach such a root. */
const CLOSED_ROOT = /<template[^<>]*\sshadowrootmode=["']?closed/i;

const asSet = (texts: string[]): string => [...new Set(texts)].sort().join();

function readLoaded(
  tab: Tab,
  kind: 'Stylesheet' | 'Image',
  { files }: Selection,
): Promise<string[]> {
  const own = ownFiles(tab.log, kind);
  return Promise.all(
    own.map(async ({ url }) => {
      const known = files.get(url);
      if (known) return known;
      const text = await tab.source(url);
      const file = kind === 'Image' ? hash('sha1', text) : text;
      files.set(url, file);
      return file;
    }),
  );
}

/** Undefined where a part of the page cannot be read. */
async function accountOf(tab: Tab, selection: Selection): Promise<Account | undefined> {
  const sheets = await readLoaded(tab, 'Stylesheet', selection);
  const { markup, styles, inlineScripts, isSealed } = await tab.call(
    'substance',
    sheets.filter((text) => text.includes('var(')),
  );
  const { origin, problems, requests } = tab.log;
  const documents = requests.filter(({ type, outside }) => type === 'Document' && !outside);
  const sources = await Promise.all(documents.map(({ url }) => tab.source(url)));
  if (isSealed || sources.some((source) => CLOSED_ROOT.test(source))) return undefined;
  const { host } = new URL(origin);
  const local = (text: string): string =>
    text.replaceAll(host, '').replaceAll(encodeURIComponent(host), '');
  const trouble = [
    ...problems.map(({ message }) => normaliseMessage(message, origin)),
    ...requests.filter(hasFailed).map(({ url }) => normaliseAddress(url, origin)),
  ];
  const scripts = [
    ...inlineScripts.map((text) => withoutData(local(text))),
    ...requests
      .filter(({ type, outside, status }) => type === 'Script' && outside && status === 200)
      .map(({ url }) => url.replace(/\?.*/, '')),
  ];
  return {
    ...withoutIncidentals({ markup: local(markup), styles: local(styles) }),
    trouble: asSet(trouble),
    scripts: asSet(scripts),
    pictures: asSet(await readLoaded(tab, 'Image', selection)),
  };
}

/** The head must have counted its calls since it loaded. */
export async function showsTheSame(stage: Stage, selection: Selection): Promise<boolean> {
  const { head, base } = await stage.askBoth({
    name: 'account',
    ask: (tab) => accountOf(tab, selection),
  });
  if (!stage.base || !head || !base) return false;
  const parts = Object.keys(head) as (keyof Account)[];
  if (parts.some((part) => head[part] !== base[part])) return false;
  const addresses = stage.head.tab.log.requests.map(({ url }) => url).join(' ');
  const mentioned = keysIn(`${addresses} ${tagsOf(head.markup)} ${head.styles}`);
  if (selection.names.some((name) => mentioned.has(name))) return false;
  const old = await stage.baseFiles();
  return !!old && !(await ranChangedCode(stage.head.tab, old, selection.code));
}

/** Whether a changed rule matches, which is far quicker to learn than that the sides differ. */
export async function isRestyled(stage: Stage, files: FileCache): Promise<boolean> {
  const { tab } = stage.head;
  const old = await stage.baseFiles();
  if (!old) return false;
  const [head, base] = await Promise.all([linkedRules(tab, files), linkedRules(old, files)]);
  const { restyled } = changedRules(head, base);
  return restyled.length > 0 && (await tab.call('matching', restyled)).flat().length > 0;
}

/** What waits to be seen may be hidden on a phone. */
const mayAnswerWidth = ({
  watchesWidth,
  watchesScroll,
  readsLayout,
  scriptQueries,
}: Survey): boolean =>
  readsLayout ||
  watchesWidth ||
  watchesScroll ||
  scriptQueries.some((query) => /orientation|aspect-ratio|height/.test(query));

/** The styles for the dark are compared with the rest. Only a script could add to them. */
export const asksForScheme = ({ scriptQueries }: Survey): boolean =>
  scriptQueries.some((query) => query.includes('color-scheme'));

/**
 * For a page that has just loaded. Equal markup and styles look equal at every width, so only what
 * either side's scripts make of a width needs a look. `moved` tells whether the page has left the
 * state in which it loaded.
 */
export async function proveAtAllWidths(
  stage: Stage,
  onLoad: { head: Survey; base: Survey },
  { settings, scripts }: { settings: Settings; scripts: ScriptCache },
  isSameNow: () => Promise<boolean>,
): Promise<{ isUnchanged: boolean; moved: boolean }> {
  if (!(await isSameNow())) return { isUnchanged: false, moved: false };
  if (!Object.values(onLoad).some(mayAnswerWidth)) return { isUnchanged: true, moved: false };

  await stage.nudge();
  const planned = await stage.askBoth({
    name: 'plan',
    ask: (tab) =>
      planFor(tab, tab === stage.head.tab ? onLoad.head : onLoad.base, settings, scripts),
  });
  const plans = [planned.head, planned.base ?? planned.head];
  stage.reloads = ascending(plans.flatMap(({ reloads }) => reloads));
  const edges = plans.flatMap(({ scriptEdges }) => scriptEdges);
  for (const width of ascending([
    ...settings.range,
    ...settings.viewports,
    ...edges,
    ...stage.reloads,
  ])) {
    if (width === firstWidth(settings)) continue;
    await stage.goTo(width);
    if (!(await isSameNow())) return { isUnchanged: false, moved: true };
  }
  return { isUnchanged: true, moved: true };
}
