import type { Finding, Report } from '../report/schema.ts';
import {
  type CoverageGroup,
  countByRule,
  describeCommits,
  describeLocation,
  digestOf,
  picturedViews,
  summariseViews,
} from './digest.ts';
import { code, prose } from './markdown-text.ts';
import { count, listSome, relativeUrl } from './plain.ts';
import { type PosterView, picturesOfPoster, posterViews } from './posters.ts';

const VERDICT_MARKS = { pass: '✅', fail: '❌', incomplete: '⚠️' };

function findingSection(finding: Finding, folder: string): string[] {
  const facts = summariseViews(finding).map((line) => `- **Seen on:** ${prose(line)}`);
  if (finding.location) facts.unshift(`- **Code:** ${code(describeLocation(finding.location))}`);
  if (finding.advice) facts.push(`- **To fix:** ${prose(finding.advice)}`);
  const pictures = picturedViews(finding)
    .slice(0, 1)
    .map((view) => `![Screenshot of the problem](${relativeUrl(`${folder}/${view.image}`)})`);
  return [
    `#### ${code(finding.rule)} · ${finding.severity} · ${code(finding.id)}`,
    prose(finding.message),
    facts.join('\n'),
    ...pictures,
  ];
}

function posterLine(poster: PosterView, folder: string): string {
  const pictures = picturesOfPoster(poster).map(
    ({ label, image }) => `![${label}](${relativeUrl(`${folder}/${image}`)})`,
  );
  return `${code(poster.path)} · ${poster.summary}\n\n${pictures.join(' ')}`.trim();
}

function coverageList(groups: CoverageGroup[]): string[] {
  const items = groups.map(
    ({ subjects, reason }) => `- ${listSome(subjects.map(code))}: ${prose(reason)}`,
  );
  return items.length > 0 ? [items.join('\n')] : [];
}

function section(heading: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`### ${heading}`, ...blocks] : [];
}

function folded(label: string, findings: Finding[]): string[] {
  return findings.length > 0 ? [`${label}: ${prose(countByRule(findings))}`] : [];
}

/** `folder` is the relative path, with forward slashes, from the Markdown to the report's folder. */
export function formatMarkdown(report: Report, { folder = '' }: { folder?: string } = {}): string {
  const digest = digestOf(report);
  const sections = (findings: Finding[]) =>
    findings.flatMap((finding) => findingSection(finding, folder));
  const blocks = [
    `## ${VERDICT_MARKS[report.verdict]} Lookgate · ${digest.title}: ${digest.summary}`,
    ...section('Problems to fix', sections(digest.blocking)),
    ...section('Warnings', sections(digest.warnings)),
    ...section('Could not be checked', coverageList(digest.failed)),
    ...section(
      'Posters',
      posterViews(report).map((poster) => posterLine(poster, folder)),
    ),
    ...section('Not blocking', [
      ...folded(count(digest.existing.length, 'existing problem'), digest.existing),
      ...folded(`${digest.dismissed.length} dismissed`, digest.dismissed),
    ]),
    ...section('Skipped', coverageList(digest.skipped)),
    ...section('Notes', coverageList(digest.notes)),
    ...section('What to do', digest.nextSteps),
    prose(`${digest.tally} ${describeCommits(report) ?? ''}`),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
