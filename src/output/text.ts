import { join } from 'node:path';
import picocolors from 'picocolors';
import type { Finding, Report } from '../report/schema.ts';
import { type CoverageGroup, type Digest, digestOf, type Gallery } from './digest.ts';
import { countByRule, describeLocation, picturedViews, summariseViews } from './finding-text.ts';
import { type FixDigest, type FixRow, provedFixOf, whyUnfixed } from './fix.ts';
import { count, listSome, plainLine, shorten, withoutWorkflowCommands } from './plain.ts';
import { type PosterView, posterViews } from './posters.ts';

export interface TextOptions {
  /** The report's folder as the reader should see it, for the paths of its files. */
  folder?: string;
  color?: boolean;
  /** The width at which sentences wrap. They do not when it is absent, so logs can be searched. */
  columns?: number;
}

interface Style extends TextOptions {
  colors: ReturnType<typeof picocolors.createColors>;
  fix?: FixDigest;
}

const MAX_WARNINGS = 20;
const MAX_GROUPS = 5;
const MAX_POSTERS = 20;
const MAX_SENTENCE_CHARACTERS = 600;
const LABEL_COLUMNS = 9;

/** Breaks a user's text at spaces, to fit beside `indent` columns. */
function wrap(text: string, indent: number, { columns = Infinity }: Style): string[] {
  const words = shorten(plainLine(text), MAX_SENTENCE_CHARACTERS).split(' ');
  const lines: string[] = [];
  let line = '';
  for (const word of words) {
    if (line && indent + line.length + 1 + word.length > columns) {
      lines.push(line);
      line = word;
    } else {
      line = line ? `${line} ${word}` : word;
    }
  }
  return [...lines, line];
}

function paragraph(text: string, indent: number, style: Style): string[] {
  return wrap(text, indent, style).map((line) => ' '.repeat(indent) + line);
}

function field(label: string, lines: string[], { colors }: Style): string[] {
  return lines.map((line, index) => {
    const lead = index === 0 ? label : '';
    return `    ${colors.dim(lead.padEnd(LABEL_COLUMNS))}${line}`;
  });
}

/** Paths are never wrapped or shortened: a terminal makes links of them. */
function reportFile(name: string, { folder = '', colors }: Style): string {
  return colors.cyan(plainLine(join(folder, name)));
}

function fixedBlock({ finding, text, places, pictures }: FixRow, style: Style): string[] {
  const { colors } = style;
  const heading = colors.green(`✓ ${colors.bold(plainLine(finding.rule))}`);
  return [
    `  ${heading}  ${colors.dim(`fixed · ${plainLine(finding.id)}`)}`,
    ...paragraph(finding.message, 4, style).map(colors.bold),
    ...field('Fix', wrap(text, 4 + LABEL_COLUMNS, style), style),
    ...field('Code', places.map(plainLine).map(colors.cyan), style),
    ...pictures.flatMap(({ label, image }) => field(label, [reportFile(image, style)], style)),
  ];
}

function takingBlock(next: FixDigest['next'], style: Style): string[] {
  if (!next) return [];
  const commands = next.commands.map((command) => `    ${style.colors.cyan(plainLine(command))}`);
  return [...paragraph(next.text, 2, style), ...commands];
}

function findingBlock(finding: Finding, isBlocking: boolean, style: Style): string[] {
  const { colors } = style;
  const paint = isBlocking ? colors.red : colors.yellow;
  const heading = paint(`${isBlocking ? '✗' : '!'} ${colors.bold(plainLine(finding.rule))}`);
  const wrapField = (text: string) => wrap(text, 4 + LABEL_COLUMNS, style);
  const code = finding.location ? [plainLine(describeLocation(finding.location))] : [];
  const pictures = picturedViews(finding).slice(0, 1);
  return [
    `  ${heading}  ${colors.dim(`${finding.severity} · ${plainLine(finding.id)}`)}`,
    ...paragraph(finding.message, 4, style).map(colors.bold),
    ...field('Code', code.map(colors.cyan), style),
    ...field('Seen on', summariseViews(finding).flatMap(wrapField), style),
    ...field(
      'Picture',
      pictures.map((view) => reportFile(view.image, style)),
      style,
    ),
    ...field('To fix', finding.advice ? wrapField(finding.advice) : [], style),
    ...field('Proved', provedFixOf(finding).flatMap(wrapField), style),
    ...field('Unfixed', whyUnfixed(finding, style.fix).flatMap(wrapField), style),
  ];
}

function warningBlocks(warnings: Finding[], style: Style): string[][] {
  const blocks = warnings
    .slice(0, MAX_WARNINGS)
    .map((finding) => findingBlock(finding, false, style));
  const rest = warnings.slice(MAX_WARNINGS);
  if (rest.length === 0) return blocks;
  const more = `And ${count(rest.length, 'more warning')} in the report: ${countByRule(rest)}`;
  return [...blocks, paragraph(more, 2, style)];
}

function coverageBlock(heading: string, groups: CoverageGroup[], style: Style): string[] {
  if (groups.length === 0) return [];
  const lines = groups
    .slice(0, MAX_GROUPS)
    .flatMap(({ subjects, reason }) => paragraph(`${listSome(subjects)}: ${reason}`, 4, style));
  const rest = groups.length - MAX_GROUPS;
  if (rest > 0) lines.push(`    and ${count(rest, 'more reason')} in the report`);
  return [`  ${heading}`, ...lines];
}

function galleryBlock({ subject, pictures }: Gallery, style: Style): string[] {
  const lines = pictures.map(({ image }) => `    ${reportFile(image, style)}`);
  return [...paragraph(`Pictures of ${subject}`, 2, style), ...lines];
}

function postersBlock(posters: PosterView[], style: Style): string[] {
  if (posters.length === 0) return [];
  const lines = posters
    .slice(0, MAX_POSTERS)
    .flatMap(({ path, summary, image }) => [
      `    ${plainLine(path)}: ${summary}`,
      ...(image ? [`      ${reportFile(image, style)}`] : []),
    ]);
  const rest = posters.length - MAX_POSTERS;
  if (rest > 0) lines.push(`    and ${count(rest, 'more poster')} in the report`);
  return ['  Posters', ...lines];
}

function foldedLines({ existing, dismissed }: Digest, style: Style): string[] {
  const fold = (label: string, findings: Finding[]) =>
    findings.length > 0 ? paragraph(`${label}: ${countByRule(findings)}`, 2, style) : [];
  return [
    ...fold(`${count(existing.length, 'existing problem')}, not blocking`, existing),
    ...fold(`${dismissed.length} dismissed`, dismissed),
  ].map(style.colors.dim);
}

function verdictLine({ title, summary, verdict }: Digest, { colors }: Style): string {
  const { mark, paint } = {
    pass: { mark: '✓', paint: colors.green },
    fail: { mark: '✗', paint: colors.red },
    incomplete: { mark: '?', paint: colors.yellow },
  }[verdict];
  return `${colors.bold(paint(`${mark} ${title}:`))} ${summary}`;
}

/** The summary for a terminal. */
export function formatText(report: Report, options: TextOptions = {}): string {
  const colors = picocolors.createColors(options.color ?? false);
  const digest = digestOf(report);
  const style = { ...options, colors, fix: digest.fix };
  const footer = paragraph(digest.tally, 2, style);
  if (options.folder !== undefined) footer.push(`  Report: ${reportFile('report.html', style)}`);

  const blocks = [
    [verdictLine(digest, style)],
    ...(digest.fix?.fixed ?? []).map((row) => fixedBlock(row, style)),
    ...digest.blocking.map((finding) => findingBlock(finding, true, style)),
    ...warningBlocks(digest.warnings, style),
    coverageBlock(colors.bold(colors.yellow('? Could not be checked')), digest.failed, style),
    postersBlock(posterViews(report), style),
    foldedLines(digest, style),
    coverageBlock('Skipped', digest.skipped, style).map(colors.dim),
    coverageBlock('Notes', digest.notes, style).map(colors.dim),
    ...digest.galleries.slice(0, MAX_GROUPS).map((gallery) => galleryBlock(gallery, style)),
    digest.nextSteps.flatMap((step) => paragraph(step, 2, style)),
    takingBlock(digest.fix?.next, style),
    footer,
  ];
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return withoutWorkflowCommands(`${paragraphs.join('\n\n')}\n`);
}
