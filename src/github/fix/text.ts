// The fix pull request's description, and the parts that a reply shares with it.

import { isUtf8 } from 'node:buffer';
import { describeLocation } from '../../output/finding-text.ts';
import { fenced, prose } from '../../output/markdown-text.ts';
import { markup } from '../../output/markup.ts';
import { count, shorten } from '../../output/plain.ts';
import { link, name, shortId } from '../text/finding.ts';
import { firstWithin } from '../text/fit.ts';
import type { FixRequest } from './request.ts';
import { isFixed, type Row } from './rows.ts';

const MAX_TEXT_CHARACTERS = 300;
/** Together they stay under the 65,536 that GitHub allows a comment. */
const MAX_TABLE_BYTES = 20_000;
const MAX_PICTURES_BYTES = 15_000;
const MAX_SHOWN_PATCH_BYTES = 8000;
/** Two fit side by side in a comment. */
const PICTURE_WIDTH_PX = 380;

export interface Presentation {
  request: FixRequest;
  rows: Row[];
  /** Addresses by a row's `before` and `after`. */
  pictures: Map<string, string>;
  runUrl?: string;
}

export const brief = (text: string): string => prose(shorten(text, MAX_TEXT_CHARACTERS));

/** A bar ends a cell even inside code. After a backslash, parsers disagree on whether it does. */
const cell = (markdown: string): string => markdown.replace(/\\*\|/g, '\\|');

function findingCell({ id, finding }: Row): string {
  if (!finding) return name(id);
  const place = finding.location ? [name(describeLocation(finding.location))] : [];
  const facts = [...place, name(finding.rule), name(id)].join(' · ');
  return `${brief(finding.message)}<br>${facts}`;
}

function resultCell(row: Row): string {
  const { fix, reason, refused } = row;
  if (!isFixed(row)) {
    return `**Not fixed.** ${brief(reason ?? refused.at(-1)?.reason ?? 'No fix was found')}`;
  }
  const author = fix?.by === 'model' ? '<br>Written by a model.' : '';
  return `**Fixed.** ${brief(fix?.summary ?? reason ?? '')}${author}`;
}

export function tableOf(rows: Row[]): string {
  if (rows.length === 0) return '';
  const lines = [...rows.filter(isFixed), ...rows.filter((row) => !isFixed(row))].map(
    (row) =>
      `| ${isFixed(row) ? '✅' : '❌'} | ${cell(findingCell(row))} | ${cell(resultCell(row))} |`,
  );
  const shown = firstWithin(MAX_TABLE_BYTES, lines);
  const rest = lines.length - shown.length;
  const table = ['| | Finding | Result |', '|---|---|---|', ...shown].join('\n');
  return rest > 0 ? `${table}\n\n…and ${rest} more in the run's report.` : table;
}

export function picturesOf({ rows, pictures }: Presentation): string[] {
  const image = (url: string, alt: string): string =>
    markup`<img src="${url}" width="${PICTURE_WIDTH_PX}" alt="${alt}">`.html;
  const cards = rows.filter(isFixed).flatMap(({ id, finding, before = '', after = '' }) => {
    const [old, mended] = [pictures.get(before), pictures.get(after)];
    if (!old || !mended) return [];
    const table = [
      `| ${link('Before', old)} | ${link('After', mended)} |`,
      '|---|---|',
      `| ${image(old, 'Without the fix')} | ${image(mended, 'With the fix')} |`,
    ];
    return [`#### ${brief(finding?.message ?? id)}\n\n${table.join('\n')}`];
  });
  return firstWithin(MAX_PICTURES_BYTES, cards);
}

export function patchOf(text: Buffer, url: string | undefined, runUrl?: string): string[] {
  const artifact = runUrl ? link("the run's artifact", runUrl) : "the run's report";
  const source = url ? link('the patch', url) : `\`fix.patch\` from ${artifact}`;
  const how = `To apply it all, download ${source} and run \`git apply\` on it.`;
  // A comment keeps neither carriage returns nor another encoding.
  if (text.length > MAX_SHOWN_PATCH_BYTES || !isUtf8(text) || text.includes('\r')) return [how];
  const diff = fenced(text.toString().replace(/\n$/, ''), 'diff');
  return [how, `<details>\n<summary>The patch</summary>\n\n${diff}\n\n</details>`];
}

export function tallyOf(rows: Row[]): string {
  const fixed = rows.filter(isFixed).length;
  const all = count(rows.length, 'finding');
  return fixed === rows.length ? all : `${fixed} of ${all}`;
}

export function footerOf({ request, runUrl }: Pick<Presentation, 'request' | 'runUrl'>): string {
  const asked = `Asked for by ${name(request.by)} at ${shortId(request.head)}`;
  return `<sub>${runUrl ? `${asked} · ${link('Run', runUrl)}` : asked}</sub>`;
}

export function descriptionOf(presentation: Presentation): string {
  const { request, rows } = presentation;
  const pictures = picturesOf(presentation);
  // "Fixes #1" would close that one on merging.
  return [
    `Proved fixes for ${tallyOf(rows)} of #${request.pull}. Merge this into that pull request's branch, and the gate runs there again.`,
    tableOf(rows),
    ...(pictures.length > 0 ? ['### Before and after', ...pictures] : []),
    '**Proved** means that the gate ran again with the fix: the finding is gone wherever it showed, nothing new appears, no content is lost, and the build and any `fix.verify` pass.',
    `To add to this, comment \`/lookgate fix\` on #${request.pull}. Once you push here, Lookgate leaves this branch alone.`,
    footerOf(presentation),
  ].join('\n\n');
}
