// The files in question. The report only names them: their text always comes from git.

import { isVendored } from '../../config/paths.ts';
import type { ChangeRun } from '../../gate/change-run.ts';
import { hideCredentials, modelSettings } from '../../model/settings.ts';
import type { Finding, FixOutcome } from '../../report/schema.ts';
import { mask } from '../../review/context/repository.ts';
import { decode } from '../../review/lines.ts';
import { refusePath } from '../intent/paths.ts';

const MAX_FILES = 6;
const MAX_CANDIDATES = 40;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_SELECTOR_NAMES = 3;
const STYLE_SHEET = /\.(css|s[ac]ss|less|styl)$/;
const DRAWS_A_PAGE = /\.(css|s[ac]ss|less|styl|html?|[cm]?[jt]sx?|vue|svelte|astro|mdx|svg)$/;
const MINIFIED = /[.-]min\.\w+$/;

export interface Source {
  path: string;
  /** The head's text. Never for showing. */
  text: string;
  /** Line for line the same, with secrets masked. */
  masked: string;
  /** Masked too. Empty for a file that the change adds. */
  base: string;
  /** Why it is only there to be read. */
  refusal?: string;
}

/** The classes and ids of a finding's selector, the element's own first. */
export function selectorNames({ views }: Finding): string[] {
  const names = views[0]?.selector?.match(/[.#][A-Za-z_][\w-]{0,80}/g) ?? [];
  return names.reverse().slice(0, MAX_SELECTOR_NAMES);
}

/** A defect that new markup brings out is often mended in a style sheet that did not change. */
async function styleSheetsOf(finding: Finding, { change }: ChangeRun): Promise<string[]> {
  const searches = selectorNames(finding).map((name) => change.findFiles('head', name, '*'));
  return (await Promise.all(searches)).flat().filter((path) => STYLE_SHEET.test(path));
}

async function pathsInQuestion(
  finding: Finding,
  outcome: FixOutcome,
  run: ChangeRun,
): Promise<string[]> {
  const own = finding.location ? [finding.location.path] : [];
  const isOfCode = finding.views.length === 0;
  const isOwnEnough = own.some((path) => !refusePath(path, run.config));
  if (isOfCode && isOwnEnough) return own;

  const tried = outcome.refused.flatMap(({ by, edits }) => (by === 'model' ? [] : edits));
  const changed = run.change.files.map(({ path }) => path);
  const others = [
    ...tried.map(({ path }) => path),
    ...(await styleSheetsOf(finding, run)).slice(0, MAX_FILES / 2),
    ...changed.filter((path) => DRAWS_A_PAGE.test(path)),
    ...(isOwnEnough ? [] : changed),
  ].filter((path) => !isVendored(path) && !MINIFIED.test(path) && !refusePath(path, run.config));
  return [...new Set([...own, ...others])].slice(0, MAX_CANDIDATES);
}

function textOf(bytes: Buffer | undefined): string | undefined {
  if (!bytes || bytes.length > MAX_FILE_BYTES) return undefined;
  const text = decode(bytes);
  return text.includes('\0') ? undefined : text;
}

/** The finding's own file first. Links, binary files and huge ones are left out. */
export async function readSources(
  finding: Finding,
  outcome: FixOutcome,
  run: ChangeRun,
): Promise<Source[]> {
  const { change, config } = run;
  const paths = await pathsInQuestion(finding, outcome, run);
  const oldPathOf = (path: string): string =>
    change.files.find((file) => file.path === path)?.oldPath ?? path;
  const [heads, bases] = await Promise.all([
    change.readFiles('head', paths),
    change.readFiles('base', paths.map(oldPathOf)),
  ]);
  const sources: Source[] = [];
  for (const path of paths) {
    if (sources.length === MAX_FILES) break;
    const text = textOf(heads.get(path));
    if (!text) continue;
    const oldPath = oldPathOf(path);
    const hide = (raw: string): Promise<string> =>
      mask(hideCredentials(raw, modelSettings(config)), path, oldPath);
    sources.push({
      path,
      text,
      masked: await hide(text),
      base: await hide(textOf(bases.get(oldPath)) ?? ''),
      refusal: refusePath(path, config),
    });
  }
  return sources;
}
