// Reads a report folder that a pull request's code may have written.

import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { PATCH_NAME } from '../output/folder.ts';
import { readPictures, readRegularFile } from '../output/read-pictures.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { LIMITS, MEGABYTE } from '../report/limits.ts';
import { picturePlaces } from '../report/pictures.ts';
import {
  type Finding,
  findingSchema,
  fixSchema,
  type Report,
  reportSchema,
} from '../report/schema.ts';
import { isShard } from '../report/shard.ts';

const MAX_REPORT_BYTES = LIMITS.reportMegabytes * MEGABYTE;
const MAX_BYTES_OF_ALL_PICTURES = 256 * MEGABYTE;
const MAX_FINDINGS = LIMITS.reportFindings;
const MAX_VIEWS = 10_000;
const MAX_COVERAGE = 100_000;
const MAX_STEPS = 1000;

export interface ReportFolder {
  report: Report;
  /** By the path that the report's views give. */
  pictures: Map<string, Buffer>;
}

function staysInRepository({ location, edits }: Finding): boolean {
  const places = location ? [location, ...edits] : edits;
  return places.every(({ path }) => !path.startsWith('/') && !path.split('/').includes('..'));
}

const commit = z
  .string()
  .regex(/^([0-9a-f]{40}|[0-9a-f]{64}|working-tree|unknown)$/, 'not a commit id');

const untrustedFinding = findingSchema
  .extend({
    id: z.string().regex(/^[0-9a-f]{8}$/, 'not the id of a finding'),
    // A guideline's path and a linter's name for a rule are ids too, so most characters may occur.
    rule: z.string().regex(/^\P{Cc}{1,500}$/u, 'not the id of a rule'),
    views: findingSchema.shape.views.max(MAX_VIEWS),
    fingerprint: z
      .string()
      .regex(/^[\w-]{1,128}$/, 'not a fingerprint')
      .optional(),
  })
  .refine(staysInRepository, 'it names a file outside the repository');

const untrustedReport = reportSchema.extend({
  commits: z.object({ base: commit, head: commit, policy: commit }).optional(),
  shard: reportSchema.shape.shard.refine((shard) => !shard || isShard(shard), 'not a shard'),
  findings: z.array(untrustedFinding).max(MAX_FINDINGS),
  coverage: reportSchema.shape.coverage.max(MAX_COVERAGE),
  fix: fixSchema
    .extend({
      outcomes: fixSchema.shape.outcomes.max(MAX_FINDINGS),
      patch: z.literal(PATCH_NAME).optional(),
    })
    .optional(),
  trace: reportSchema.shape.trace.max(MAX_STEPS),
});

function parseJson(content: Buffer): unknown {
  try {
    return JSON.parse(content.toString());
  } catch (error) {
    throw new Error('report.json is not JSON', { cause: error });
  }
}

async function readReport(dir: string): Promise<Report> {
  const folder = await stat(dir).catch(() => undefined);
  if (!folder?.isDirectory()) throw new Error('there is no such folder');
  const content = await readRegularFile(dir, 'report.json', MAX_REPORT_BYTES);
  const result = untrustedReport.safeParse(parseJson(content));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Error(
    `report.json is wrong at ${issue?.path.join('.') || 'its top'}: ${issue?.message}`,
  );
}

/** Writes the pictures that a report shows into a folder that was made ready. */
export async function writePictures(
  dir: string,
  { report, pictures }: ReportFolder,
): Promise<void> {
  const shown = new Set(picturePlaces(report).map(({ image }) => image));
  for (const [path, content] of pictures) {
    if (!shown.has(path)) continue;
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), content);
  }
}

/** Throws a UsageError for a bad report. A bad picture only loses its reference. */
export async function openReportFolder(dir: string): Promise<ReportFolder> {
  const report = await readReport(dir).catch((error: unknown) => {
    throw new UsageError(
      'bad-report',
      `${dir} is not a report folder: ${messageOf(error)}. Name a folder that this version of Lookgate wrote with --out.`,
      { cause: error },
    );
  });
  const pictures = await readPictures(dir, report, MAX_BYTES_OF_ALL_PICTURES);
  for (const view of picturePlaces(report)) {
    if (view.image !== undefined && !pictures.has(view.image)) view.image = undefined;
  }
  return { report, pictures };
}
