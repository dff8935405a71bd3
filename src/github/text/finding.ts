// One finding in Markdown, for the summary and for a comment on its line.

import { describeLocation, picturedViews, summariseViews } from '../../output/finding-text.ts';
import { code, prose } from '../../output/markdown-text.ts';
import { markup } from '../../output/markup.ts';
import { relativeUrl, shorten } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';
import type { RunRecord } from '../run-record.ts';

const MAX_NAME_CHARACTERS = 300;
/** At a comment's full width, one picture would fill the screen. A click enlarges it. */
const PICTURE_WIDTH_PX = 480;

export interface Context {
  record: RunRecord;
  webUrl: string;
}

export const shortId = (commit: string): string => commit.slice(0, 7);

/** A rule, a path or a selector. */
export const name = (text: string): string => code(shorten(text, MAX_NAME_CHARACTERS));

export function link(label: string, url: string): string {
  const safe = new URL(url).href.replace(
    /[()<>\\\s]/g,
    (sign) => `%${Buffer.from(sign).toString('hex')}`,
  );
  return `[${label}](${safe})`;
}

function placeOf({ location }: Finding, { record, webUrl }: Context): string[] {
  if (!location) return [];
  const label = name(describeLocation(location));
  // Parsers disagree on where a link's label ends when its code holds a backtick.
  if (location.path.length > MAX_NAME_CHARACTERS || location.path.includes('`')) return [label];
  // Without `plain`, a Markdown file is shown rendered, with no line numbers.
  const file = `${webUrl}/blob/${record.head}/${relativeUrl(location.path)}?plain=1`;
  return [link(label, `${file}#L${location.line}`)];
}

export function viewsOf(finding: Finding): string[] {
  return summariseViews(finding).map((line) => prose(shorten(line, MAX_NAME_CHARACTERS)));
}

export function pictureUrlOf(finding: Finding, record: RunRecord): string | undefined {
  const [view] = picturedViews(finding);
  return view && Object.hasOwn(record.pictures, view.image)
    ? record.pictures[view.image]
    : undefined;
}

/** The picture, with a link and words for wherever it does not show. */
export function pictureOf(finding: Finding, { record }: Context): string[] {
  const [view] = picturedViews(finding);
  if (!view) return [];
  const marked = view.selector ? `, with ${name(view.selector)} marked` : '';
  const description = `${name(view.route)}${marked}`;
  const url = pictureUrlOf(finding, record);
  if (url) {
    const image = markup`<img src="${url}" width="${PICTURE_WIDTH_PX}" alt="Annotated screenshot">`;
    return [image.html, `<sub>${link('Screenshot', url)} of ${description}.</sub>`];
  }
  const fallback = record.reportUrl ?? record.runUrl;
  const place = fallback ? link('the full report', fallback) : 'the full report';
  return [`<sub>A screenshot of ${description}, is in ${place}.</sub>`];
}

export function adviceOf({ advice }: Finding): string[] {
  return advice ? [`**To fix:** ${prose(advice)}`] : [];
}

export function cardOf(finding: Finding, number: number, context: Context): string {
  const facts = [
    ...placeOf(finding, context),
    ...viewsOf(finding),
    name(finding.rule),
    `id ${name(finding.id)}`,
  ];
  return [
    `#### ${number}. ${prose(finding.message)}`,
    [facts.join(' · '), ...adviceOf(finding)].join('<br>'),
    ...pictureOf(finding, context),
  ].join('\n\n');
}

export function lineOf(finding: Finding, context: Context): string {
  const [place] = [...placeOf(finding, context), ...viewsOf(finding)];
  const facts = [prose(finding.message), place, name(finding.rule), `id ${name(finding.id)}`];
  return `- ${facts.filter(Boolean).join(' · ')}`;
}
