// What a run found, as far as the comment and the commands need it. It is stored in the check of
// its commit, so a command needs no checkout, no artifact and no new render.

import { z } from 'zod';
import { type CoverageGroup, digestOf } from '../output/digest.ts';
import { countByRule } from '../output/finding-text.ts';
import { shorten } from '../output/plain.ts';
import { posterViews } from '../output/posters.ts';
import { describeReach } from '../report/reach.ts';
import { type Finding, findingSchema, type Report, reportSchema } from '../report/schema.ts';
import { defineMark } from './marks.ts';

const MAX_TEXT_CHARACTERS = 600;
const MAX_GROUPS = 30;
const MAX_SUBJECTS = 5;
const MAX_POSTERS = 12;

const groupSchema = z.object({
  reason: z.string(),
  /** The first few. */
  subjects: z.array(z.string()),
  total: z.int(),
});

const recordSchema = z.object({
  head: z.string(),
  /** When it was published, in milliseconds. */
  at: z.number(),
  failOn: reportSchema.shape.failOn,
  mode: reportSchema.shape.mode,
  /** The new ones, the gravest first. */
  findings: z.array(findingSchema),
  /** How many blocking findings there was no room to store. */
  unlisted: z.int(),
  /** Counts by rule. */
  existing: z.string(),
  suppressed: z.string(),
  failed: z.array(groupSchema),
  skipped: z.array(groupSchema),
  notes: z.array(groupSchema),
  tally: z.string(),
  /** Such as `1 of 55 pages checked`, where some could not be reached. */
  reach: z.string().optional(),
  /** The first few that were drawn, the worst first. */
  posters: z.array(
    z.object({
      path: z.string(),
      summary: z.string(),
      before: z.string().optional(),
      image: z.string().optional(),
    }),
  ),
  posterCount: z.int(),
  /** Addresses by a view's `image`. */
  pictures: z.record(z.string(), z.string()),
  reportUrl: z.string().optional(),
  runUrl: z.string().optional(),
});

export type Group = z.infer<typeof groupSchema>;
export type RunRecord = z.infer<typeof recordSchema>;

export const recordMark = defineMark('run', recordSchema);

const brief = (text: string): string => shorten(text, MAX_TEXT_CHARACTERS);

function toGroups(groups: CoverageGroup[]): Group[] {
  const kept = groups.slice(0, MAX_GROUPS);
  const rest = groups.slice(MAX_GROUPS).flatMap(({ subjects }) => subjects);
  if (rest.length > 0) kept.push({ reason: 'for other reasons', subjects: rest });
  return kept.map(({ reason, subjects }) => ({
    reason: brief(reason),
    subjects: subjects.slice(0, MAX_SUBJECTS).map((subject) => shorten(subject, 120)),
    total: subjects.length,
  }));
}

export function recordOf(
  report: Report,
  facts: Pick<RunRecord, 'head' | 'reportUrl' | 'runUrl'>,
): RunRecord {
  const digest = digestOf(report);
  const posters = posterViews(report);
  return {
    ...facts,
    at: Date.now(),
    failOn: report.failOn,
    mode: report.mode,
    findings: [...digest.blocking, ...digest.warnings].map((finding) => ({
      ...finding,
      message: brief(finding.message),
      advice: brief(finding.advice),
      proposals: undefined,
      code: undefined,
    })),
    unlisted: 0,
    existing: brief(countByRule(digest.existing)),
    suppressed: brief(countByRule(digest.dismissed)),
    failed: toGroups(digest.failed),
    skipped: toGroups(digest.skipped),
    notes: toGroups(digest.notes),
    tally: brief(digest.tally),
    reach: describeReach(report.coverage),
    posters: posters.slice(0, MAX_POSTERS).map(({ path, summary, before, image }) => ({
      path: shorten(path, 120),
      summary,
      before,
      image,
    })),
    posterCount: posters.length,
    pictures: {},
  };
}

/** The record as a mark of at most `maxBytes`. Findings that still block are the last to go. */
export function packRecord(record: RunRecord, blocking: Finding[], maxBytes: number): string {
  const blockers = new Set(blocking);
  const ordered = [...blocking, ...record.findings.filter((finding) => !blockers.has(finding))];
  for (let kept = ordered.length; kept >= 0; kept = Math.min(kept - 1, Math.floor(kept * 0.8))) {
    const mark = recordMark.write({
      ...record,
      findings: ordered
        .slice(0, kept)
        .map((finding) => ({ ...finding, edits: [], remedy: undefined })),
      unlisted: record.unlisted + Math.max(0, blocking.length - kept),
    });
    if (mark.length <= maxBytes) return mark;
  }
  return '';
}
