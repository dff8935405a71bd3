// The summary, as the comment, the check and the job show it.

import { POLICY_CHANGE } from '../../checks/ids.ts';
import { REACH_THE_REST } from '../../output/digest.ts';
import { code, prose } from '../../output/markdown-text.ts';
import { count } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';
import { needsApproval } from '../approval.ts';
import type { Decision } from '../decisions.ts';
import type { Group } from '../run-record.ts';
import type { Standing } from '../standing.ts';
import { type Context, cardOf, lineOf, link, name, pictureUrlOf, shortId } from './finding.ts';
import { firstWithin, sizeOf } from './fit.ts';
import { headlineOf } from './headline.ts';
import { posterCardOf } from './poster.ts';

/** GitHub refuses a comment or a check's text of 65,536. */
export const MAX_COMMENT_BYTES = 60_000;
const CARDS_WITHOUT_PICTURE = 5;
/** More lines than this are folded, so that the way past the check stays in sight. */
const OPEN_LINES = 10;
/** Kept for each later section, so that a flood in one hides no other. */
const SECTION_RESERVE_BYTES = 4000;
const SECTION_FRAME_BYTES = 300;

interface SummaryOptions {
  webUrl: string;
  isQueue?: boolean;
  maxBytes?: number;
}

interface Section {
  /** Our own words: Markdown is not read in a fold's title. */
  title?: string;
  shape: 'plain' | 'open' | 'folded';
  /** Each a paragraph, or an item of a list. */
  items: string[];
}

function joinItems(items: string[]): string {
  const isListed = (item?: string): boolean => item?.startsWith('- ') ?? false;
  const gapBefore = (index: number): string =>
    isListed(items[index]) && isListed(items[index - 1]) ? '\n' : '\n\n';
  return items.map((item, index) => (index > 0 ? gapBefore(index) + item : item)).join('');
}

function renderSection({ title, shape, items }: Section, maxBytes: number): string {
  const shown = firstWithin(maxBytes - SECTION_FRAME_BYTES, items);
  const rest = items.length - shown.length;
  if (rest > 0) shown.push(`…and ${rest} more in the full report.`);
  const body = joinItems(shown);
  if (shape === 'plain') return title ? `### ${title}\n\n${body}` : body;
  const tag = shape === 'open' ? '<details open>' : '<details>';
  return `${tag}\n<summary>${title}</summary>\n\n${body}\n\n</details>`;
}

function groupLines(groups: Group[], label = ''): string[] {
  return groups.map(({ subjects, total, reason }) => {
    const more = total > subjects.length ? ` and ${total - subjects.length} more` : '';
    return `- ${label}${subjects.map(name).join(', ')}${more}: ${prose(reason)}`;
  });
}

export function describeDecision({ act, by, reason, pull }: Decision): string {
  const done = { dismiss: 'Dismissed', approve: 'Approved', override: 'Overridden' }[act];
  return `${done} by ${code(by)}${pull ? ` in #${pull}` : ''}${reason && `: ${prose(reason)}`}`;
}

function present(
  findings: Finding[],
  context: Context,
  plainCards: number,
): { cards: string[]; lines: string[] } {
  const isCard = (finding: Finding, index: number): boolean =>
    index < plainCards || pictureUrlOf(finding, context.record) !== undefined;
  return {
    cards: findings.filter(isCard).map((finding, index) => cardOf(finding, index + 1, context)),
    lines: findings
      .filter((finding, index) => !isCard(finding, index))
      .map((finding) => lineOf(finding, context)),
  };
}

function sectionsOf(standing: Standing, context: Context): Section[] {
  const { record, blocking, warnings, settled } = standing;
  const isPolicy = ({ rule }: Finding): boolean => rule === POLICY_CHANGE;
  const policy = [...blocking, ...warnings].filter(isPolicy);
  const mild = warnings.filter((finding) => !isPolicy(finding));
  const grave = blocking.filter((finding) => !isPolicy(finding));
  const problems = present(grave, context, CARDS_WITHOUT_PICTURE);
  const others = present(mild, context, 0);
  const morePosters = record.posterCount - record.posters.length;
  const unlisted = `${count(record.unlisted, 'more problem')} in the full report.`;
  return [
    { shape: 'plain', items: problems.cards },
    {
      title: count(problems.lines.length, 'more problem'),
      shape: problems.lines.length > OPEN_LINES ? 'folded' : 'open',
      items: problems.lines,
    },
    { shape: 'plain', items: record.unlisted > 0 ? [unlisted] : [] },
    { title: 'Could not be checked', shape: 'plain', items: groupLines(record.failed) },
    {
      title: `${count(policy.length, 'change')} to the gate itself`,
      shape: blocking.some(isPolicy) ? 'open' : 'folded',
      items: policy.map((finding) => lineOf(finding, context)),
    },
    {
      title: count(record.posterCount, 'poster'),
      shape: 'open',
      items: [
        ...record.posters.map((poster) => posterCardOf(poster, context)),
        ...(morePosters > 0 ? [`…and ${morePosters} more in the full report.`] : []),
      ],
    },
    {
      title: count(mild.length, 'warning'),
      shape: 'folded',
      items: [...others.cards, ...others.lines],
    },
    {
      title: `${settled.length} accepted`,
      shape: 'folded',
      items: settled.map(
        ({ finding, decision }) => `${lineOf(finding, context)} · ${describeDecision(decision)}`,
      ),
    },
    {
      title: 'Coverage',
      shape: 'folded',
      items: [
        prose(record.tally),
        ...(record.existing ? [`- Old, so not blocking: ${prose(record.existing)}`] : []),
        ...(record.suppressed ? [`- Suppressed in the code: ${prose(record.suppressed)}`] : []),
        ...groupLines(record.skipped, 'Skipped '),
        ...groupLines(record.notes, 'Note on '),
      ],
    },
  ];
}

function waysPast({ passes, blocking, record }: Standing, isQueue: boolean): string[] {
  if (passes) return [];
  const override = 'a maintainer can comment `/lookgate override REASON`';
  if (isQueue) {
    return [`**To get past this:** update the branch and fix it there, or ${override}.`];
  }
  const ways: string[] = [];
  if (!blocking.every(needsApproval)) {
    ways.push('Push a fix, or comment `/lookgate dismiss ID REASON` if it is intended.');
  }
  if (blocking.some(needsApproval)) ways.push('Comment `/lookgate approve` to accept the changes.');
  if (record.failed.length > 0) ways.push('Comment `/lookgate review` to run it again.');
  return [`**To get past this:** ${[...ways, `In a hurry, ${override}.`].join(' ')}`];
}

function aboutFixes({ blocking, warnings, fixedPull }: Standing): string[] {
  if (fixedPull) {
    return [
      `This is a fix for #${fixedPull}, compared with that branch, so what it mends shows as a visual change. After the merge, #${fixedPull} is checked again.`,
    ];
  }
  if ([...blocking, ...warnings].every(needsApproval)) return [];
  return [
    '**For a fix:** comment `/lookgate fix`. Lookgate offers only what it has tried and proved.',
  ];
}

function footerOf({ record, webUrl }: Context): string {
  const parts = [
    `Checked ${link(shortId(record.head), `${webUrl}/commit/${record.head}`)}`,
    record.reportUrl && link('Full report', record.reportUrl),
    record.runUrl && link('Run', record.runUrl),
    '`/lookgate help`',
  ];
  return `<sub>${parts.filter(Boolean).join(' · ')}</sub>`;
}

export function formatSummary(
  standing: Standing,
  { webUrl, isQueue = false, maxBytes = MAX_COMMENT_BYTES }: SummaryOptions,
): string {
  const context = { record: standing.record, webUrl };
  const { mark, title } = headlineOf(standing);
  const { override, isAdvisory, verdict } = standing;
  const blocks = [`## ${mark} Lookgate · ${title}`];
  if (override) blocks.push(describeDecision(override));
  if (isAdvisory && verdict !== 'pass')
    blocks.push('The mode is `advisory`, so this fails nothing.');
  const reach = standing.record.reach ? [REACH_THE_REST] : [];
  const fixes = isQueue ? [] : aboutFixes(standing);
  const ending = [...reach, ...fixes, ...waysPast(standing, isQueue), footerOf(context)];

  const sections = sectionsOf(standing, context).filter(({ items }) => items.length > 0);
  let room = maxBytes - sizeOf([...blocks, ...ending].join('\n\n'));
  for (const [index, section] of sections.entries()) {
    const later = sections.length - 1 - index;
    const text = renderSection(section, room - later * SECTION_RESERVE_BYTES);
    room -= sizeOf(text);
    blocks.push(text);
  }
  return `${[...blocks, ...ending].join('\n\n')}\n`;
}
