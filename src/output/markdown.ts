import type { Finding, Report } from '../report/schema.ts';
import { type CoverageGroup, describeCommits, digestOf } from './digest.ts';
import { countByRule, describeLocation, picturedViews, summariseViews } from './finding-text.ts';
import { type FixDigest, type FixRow, provedFixOf, whyUnfixed } from './fix.ts';
import { code, fenced, prose } from './markdown-text.ts';
import { count, listSome, relativeUrl } from './plain.ts';
import { type PosterView, picturesOfPoster, posterViews } from './posters.ts';

const VERDICT_MARKS = { pass: '✅', fail: '❌', incomplete: '⚠️' };

function picture(label: string, folder: string, image: string): string {
  return `![${label}](${relativeUrl(`${folder}/${image}`)})`;
}

function fixedSection({ finding, text, places, pictures }: FixRow, folder: string): string[] {
  const facts = [
    `- **Fix:** ${prose(text)}`,
    ...places.map((place) => `- **Code:** ${code(place)}`),
  ];
  return [
    `#### ${code(finding.rule)} · fixed · ${code(finding.id)}`,
    prose(finding.message),
    facts.join('\n'),
    pictures.map(({ label, image }) => picture(label, folder, image)).join(' '),
  ];
}

function takingSection(next: FixDigest['next']): string[] {
  if (!next) return [];
  const { text, commands } = next;
  return [prose(text), commands.length > 0 ? fenced(commands.join('\n'), 'sh') : ''];
}

function findingSection(finding: Finding, folder: string, fix?: FixDigest): string[] {
  const facts = summariseViews(finding).map((line) => `- **Seen on:** ${prose(line)}`);
  if (finding.location) facts.unshift(`- **Code:** ${code(describeLocation(finding.location))}`);
  if (finding.advice) facts.push(`- **To fix:** ${prose(finding.advice)}`);
  facts.push(
    ...provedFixOf(finding).map((text) => `- **Proved fix:** ${prose(text)}`),
    ...whyUnfixed(finding, fix).map((text) => `- **Not fixed:** ${prose(text)}`),
  );
  const pictures = picturedViews(finding)
    .slice(0, 1)
    .map((view) => picture('Screenshot of the problem', folder, view.image));
  return [
    `#### ${code(finding.rule)} · ${finding.severity} · ${code(finding.id)}`,
    prose(finding.message),
    facts.join('\n'),
    ...pictures,
  ];
}

function posterLine(poster: PosterView, folder: string): string {
  const pictures = picturesOfPoster(poster).map(({ label, image }) =>
    picture(label, folder, image),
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
    findings.flatMap((finding) => findingSection(finding, folder, digest.fix));
  const blocks = [
    `## ${VERDICT_MARKS[digest.verdict]} Lookgate · ${digest.title}: ${digest.summary}`,
    ...section(
      'Fixed',
      (digest.fix?.fixed ?? []).flatMap((row) => fixedSection(row, folder)),
    ),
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
    ...section('What to do', [...takingSection(digest.fix?.next), ...digest.nextSteps]),
    prose(`${digest.tally} ${describeCommits(report) ?? ''}`),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
