// A Report cut down to what a model should read, however large it is.

import { join } from 'node:path';
import { type CoverageGroup, type Digest, digestOf } from '../../output/digest.ts';
import {
  countByRule,
  decidingViews,
  picturedViews,
  summariseViews,
} from '../../output/finding-text.ts';
import { RECORD } from '../../output/folder.ts';
import { count, listSome, shorten } from '../../output/plain.ts';
import { picturesOfPoster, posterViews } from '../../output/posters.ts';
import type { Finding, Report } from '../../report/schema.ts';
import { blocks } from '../../report/verdict.ts';
import type { Picture } from '../pictures.ts';
import type { Summary } from './schema.ts';

const MAX_FINDINGS = 15;
const MAX_GROUPS = 5;
const MAX_POSTERS = 5;
const MAX_CHARACTERS = 600;

function brief(text: string): string {
  return shorten(text, MAX_CHARACTERS);
}

/** Each rule's first finding, then each rule's second, so that a noisy rule hides no other. */
function inTurns(findings: Finding[]): Finding[] {
  const seen = new Map<string, number>();
  const numbered = findings.map((finding) => {
    const turn = seen.get(finding.rule) ?? 0;
    seen.set(finding.rule, turn + 1);
    return { finding, turn };
  });
  return numbered.sort((a, b) => a.turn - b.turn).map(({ finding }) => finding);
}

function newFindings({ blocking, warnings }: Digest): Finding[] {
  return [...inTurns(blocking), ...inTurns(warnings)];
}

function summariseFinding(finding: Finding, { failOn }: Report): Summary['findings'][number] {
  const { id, rule, severity, message, advice, location } = finding;
  const selector = decidingViews(finding)[0]?.selector;
  return {
    id,
    rule,
    severity,
    blocks: blocks(finding, failOn),
    message: brief(message),
    advice: brief(advice),
    location,
    selector: selector && brief(selector),
    where: summariseViews(finding).map(brief),
  };
}

function summariseGroups(groups: CoverageGroup[]): Summary['skipped'] {
  return groups.slice(0, MAX_GROUPS).map(({ subjects, reason }) => ({
    subjects: brief(listSome(subjects)),
    reason: brief(reason),
  }));
}

function summarisePosters({ posters }: Report, out: string): Summary['posters'] {
  return posters?.slice(0, MAX_POSTERS).map((poster) => {
    const { path, status, image, canvas, elements, remainingSpace } = poster;
    return { path, status, image: image && join(out, image), canvas, elements, remainingSpace };
  });
}

function describeLeftOut(report: Report, digest: Digest): string[] {
  const findings = (list: Finding[], noun: string) =>
    list.length > 0 ? [brief(`${count(list.length, noun)}: ${countByRule(list)}`)] : [];
  const rest = (list: unknown[], shown: number, noun: string, about = '') =>
    list.length > shown ? [count(list.length - shown, noun) + about] : [];
  return [
    ...findings(newFindings(digest).slice(MAX_FINDINGS), 'more new finding'),
    ...findings(digest.existing, 'existing finding'),
    ...findings(digest.dismissed, 'dismissed finding'),
    ...rest(digest.failed, MAX_GROUPS, 'more reason', ' why something could not be checked'),
    ...rest(digest.skipped, MAX_GROUPS, 'more reason', ' for skipping'),
    ...rest(digest.notes, MAX_GROUPS, 'more note'),
    ...rest(report.posters ?? [], MAX_POSTERS, 'more poster'),
  ];
}

function tallyContracts({ contracts }: Report): string {
  if (!contracts) return '';
  const checks = contracts.flatMap((run) => run.checks);
  const passed = checks.filter(({ result }) => result === 'passed');
  return ` ${passed.length} of ${count(checks.length, 'contract check')} passed.`;
}

/** `out` is the Report's folder. */
export function summarise(report: Report, out: string): Summary {
  const digest = digestOf(report);
  return {
    verdict: digest.verdict,
    summary: `${digest.title}: ${digest.summary}. ${digest.tally}${tallyContracts(report)}`,
    findings: newFindings(digest)
      .slice(0, MAX_FINDINGS)
      .map((finding) => summariseFinding(finding, report)),
    notChecked: summariseGroups(digest.failed),
    skipped: summariseGroups(digest.skipped),
    notes: summariseGroups(digest.notes),
    posters: summarisePosters(report, out),
    leftOut: describeLeftOut(report, digest),
    nextSteps: digest.nextSteps,
    report: {
      json: join(out, 'report.json'),
      html: join(out, 'report.html'),
      acceptance: report.contracts && join(out, RECORD),
    },
  };
}

/** The most telling first: what blocks, whole posters and designs, and then the warnings. */
export function picturesOf(report: Report, out: string): Picture[] {
  const { blocking, warnings, galleries } = digestOf(report);
  const ofFinding = (finding: Finding) =>
    picturedViews(finding)
      .slice(0, 1)
      .map(({ image }) => ({ label: `Finding ${finding.id}, ${finding.rule}`, image }));
  const wholes = [
    ...posterViews(report).map((view) => ({
      subject: view.path,
      pictures: picturesOfPoster(view),
    })),
    ...galleries,
  ].flatMap(({ subject, pictures }) =>
    pictures.map(({ label, image }) => ({ label: brief(`${label}: ${subject}`), image })),
  );
  return [
    ...inTurns(blocking).flatMap(ofFinding),
    ...wholes,
    ...inTurns(warnings).flatMap(ofFinding),
  ]
    .filter(({ image }, index, all) => all.findIndex((other) => other.image === image) === index)
    .map(({ label, image }) => ({ label, path: join(out, image) }));
}
