import { describeLocation } from '../../output/finding-text.ts';
import { plainLine } from '../../output/plain.ts';
import type { Summary } from './schema.ts';

function findingLines(finding: Summary['findings'][number]): string[] {
  const { id, rule, severity, blocks, message, advice, location, selector, where } = finding;
  const place = location ? ` at ${describeLocation(location)}` : '';
  return [
    `- ${severity} ${rule}${place} (${id}${blocks ? ', blocks' : ''}): ${message}`,
    ...(selector ? [`  Element: ${selector}`] : []),
    ...where.map((view) => `  On ${view}`),
    `  Advice: ${advice}`,
  ];
}

export function formatSummary(summary: Summary): string {
  const { findings, notChecked, skipped, notes, posters = [], leftOut, report } = summary;
  const groups = (label: string, list: Summary['skipped']) =>
    list.map(({ subjects, reason }) => `${label}: ${subjects}: ${reason}`);
  const lines = [
    summary.summary,
    ...findings.flatMap(findingLines),
    ...groups('Could not be checked', notChecked),
    ...groups('Skipped', skipped),
    ...groups('Note', notes),
    ...posters.map(({ path, status, image = 'no picture' }) => `${path}: ${status}, ${image}`),
    ...leftOut.map((part) => `Only in the report: ${part}`),
    ...summary.nextSteps,
    ...(report.acceptance ? [`Acceptance record: ${report.acceptance}`] : []),
    `Report: ${report.json}, and report.html beside it`,
  ];
  // A page's text must not be able to start a line that reads as ours.
  return lines.map(plainLine).join('\n');
}
