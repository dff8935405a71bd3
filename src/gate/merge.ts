import { resolve } from 'node:path';
import { prepareReportFolder, writeReportFolder } from '../output/folder.ts';
import { assembleReport } from '../report/assemble.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { picturePlaces } from '../report/pictures.ts';
import type { Coverage, Outcome, Report, Severity } from '../report/schema.ts';
import { isShardReport, joinShards } from './merge-shards.ts';
import { openReportFolder, type ReportFolder, writePictures } from './report-folder.ts';
import { failedStep, LEFT_OUT } from './steps/graph.ts';

export interface MergeOptions {
  folders: string[];
  /** The folder for the joined report. It may be one of `folders`. */
  out: string;
  /** What the folders are relative to. Default: the current folder. */
  cwd?: string;
  /** The full id of the commit that every report must be of. */
  expect?: { head: string };
  /** A folder that cannot be used, or a part that nobody ran, makes the run incomplete. */
  tolerant?: boolean;
  /** Has the last word on the joined report. */
  judge?: (report: Report) => Promise<Report>;
}

/** Stands for a commit that no report could tell. */
const UNKNOWN = 'unknown';
const STRICTEST_FIRST: Severity[] = ['style', 'warning', 'error'];

/** Reads a folder as untrusted data. Throws a UsageError that says what is wrong with it. */
export async function readReportFolder(dir: string): Promise<Report> {
  return (await openReportFolder(dir)).report;
}

function requireCommit(
  name: string,
  { commits }: Report,
  side: 'base' | 'head',
  wanted?: string,
): void {
  if (commits?.[side] === wanted) return;
  const cause = `its ${side} is ${commits?.[side] ?? 'no commit'}, not ${wanted ?? 'absent as in a scan'}`;
  throw new UsageError(
    'other-change',
    `${name} is the report of another change: ${cause}. Run every part on the same commits.`,
    { cause: new Error(cause) },
  );
}

async function openFolders(
  options: MergeOptions,
): Promise<{ opened: ReportFolder[]; failures: Outcome[] }> {
  const { folders, cwd = process.cwd(), expect, tolerant } = options;
  const opened: ReportFolder[] = [];
  const refusals = new Map<string, UsageError>();
  let hasShards = false;
  for (const name of new Set(folders)) {
    try {
      const folder = await openReportFolder(resolve(cwd, name));
      hasShards ||= isShardReport(folder.report);
      const first = (opened[0] ?? folder).report.commits;
      requireCommit(name, folder.report, 'head', expect?.head ?? first?.head);
      requireCommit(name, folder.report, 'base', first?.base);
      opened.push(folder);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refusals.set(name, error);
    }
  }
  // Among shards, a folder that cannot be used is a job that went wrong, and no mistake in usage.
  const [refusal] = refusals.values();
  if (refusal && !tolerant && !hasShards) throw refusal;
  const failures = [...refusals].map(([name, { cause }]) =>
    failedStep(name, `its report cannot be used: ${messageOf(cause)}`),
  );
  return { opened, failures };
}

/** All pictures by path. One whose path another picture has is renamed, in its report too. */
function gatherPictures(folders: ReportFolder[]): Map<string, Buffer> {
  const all = new Map<string, Buffer>();
  for (const { report, pictures } of folders) {
    const newPaths = new Map<string, string>();
    for (const [path, content] of pictures) {
      let free = path;
      for (let number = 2; all.get(free)?.equals(content) === false; number += 1) {
        free = path.replace(/(?:-\d+)?(\.\w+)$/, `-${number}$1`);
      }
      all.set(free, content);
      newPaths.set(path, free);
    }
    for (const view of picturePlaces(report)) {
      if (view.image) view.image = newPaths.get(view.image);
    }
  }
  return all;
}

function isLeftOut({ kind, state, reason }: Coverage): boolean {
  return kind === 'step' && state === 'skipped' && reason === LEFT_OUT;
}

/** Fails each step that `--only` left out: a report that gates a merge must be whole. */
export function failLeftOut(report: Report): Report {
  const coverage = report.coverage.flatMap((entry) =>
    isLeftOut(entry) ? failedStep(entry.subject, 'no report holds its result').coverage : [entry],
  );
  return assembleReport([{ ...report, coverage }], report);
}

function traceOfStepsRun({ coverage, trace }: Pick<Report, 'coverage' | 'trace'>): Report['trace'] {
  const leftOut = new Set(coverage.filter(isLeftOut).map(({ subject }) => subject));
  return trace.filter(({ step }) => !leftOut.has(step));
}

function joinReports(reports: Report[], failures: Outcome[], { expect }: MergeOptions): Report {
  const shards = reports.filter(isShardReport);
  const parts = [...reports.filter(({ shard }) => !shard), joinShards(shards)];
  const trace = parts.flatMap(traceOfStepsRun);
  const run = new Set(trace.map(({ step }) => step));
  const stands = (entry: Coverage): boolean => !isLeftOut(entry) || !run.has(entry.subject);
  const unrun = parts.flatMap((report) => report.trace).filter(({ step }) => !run.has(step));
  trace.push(...new Map(unrun.map((entry) => [entry.step, entry])).values());
  const outcomes = parts.map(({ findings, coverage, contracts, posters }) => ({
    findings,
    contracts,
    posters,
    coverage: coverage.filter(stands),
  }));
  const isAdvisory = reports.length > 0 && reports.every(({ mode }) => mode === 'advisory');
  return assembleReport([...failures, ...outcomes], {
    failOn:
      STRICTEST_FIRST.find((level) => reports.some(({ failOn }) => failOn === level)) ?? 'error',
    mode: isAdvisory ? 'advisory' : 'gate',
    commits:
      reports[0]?.commits ?? (expect && { base: UNKNOWN, head: expect.head, policy: UNKNOWN }),
    trace,
  });
}

/** Joins the reports of one change, and writes the result with its pictures to `out`. */
export async function mergeReports(options: MergeOptions): Promise<Report> {
  if (options.folders.length === 0) {
    throw new UsageError('no-reports', 'There is nothing to merge. Name a report folder.');
  }
  const { opened, failures } = await openFolders(options);
  const pictures = gatherPictures(opened);
  const joined = joinReports(
    opened.map(({ report }) => report),
    failures,
    options,
  );
  const whole = options.tolerant ? failLeftOut(joined) : joined;
  const report = options.judge ? await options.judge(whole) : whole;

  // Only now, with everything in memory, since this clears a folder that may be an input.
  const out = resolve(options.cwd ?? process.cwd(), options.out);
  await prepareReportFolder(out);
  await writePictures(out, { report, pictures });
  await writeReportFolder(out, report);
  return report;
}
