// The half of a fix that holds the model's key. It runs none of the project's code.

import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import PQueue from 'p-queue';
import { WORKING_TREE } from '../../change/change.ts';
import type { ModelConfig } from '../../config/model.ts';
import { type ChangeRun, type ChangeRunOptions, withChange } from '../../gate/change-run.ts';
import { openReportFolder, type ReportFolder } from '../../gate/report-folder.ts';
import { openModel } from '../../model/client.ts';
import { hasModel, modelSettings } from '../../model/settings.ts';
import { writeReportFolder } from '../../output/folder.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Finding, FixOutcome, Report, Trace } from '../../report/schema.ts';
import { makeSafe } from '../../review/model/remarks.ts';
import { close, closeIfSpent, seekProposal, type Turn } from './attempts.ts';
import { readSources } from './sources.ts';

export { MAX_MODEL_ATTEMPTS } from './attempts.ts';

/** With the limits on a prompt, this bounds what a forged report can spend. */
export const MAX_FINDINGS_ASKED = 30;
const STEP = 'fix-model';
const NO_MODEL = 'No model is set that could try: set LOOKGATE_MODEL or model.command.';

export interface AskOptions extends ChangeRunOptions {
  /** The report of a round of a fix. It is not trusted, and is written anew. */
  folder: string;
}

async function pictureOf(finding: Finding, folder: ReportFolder): Promise<string | undefined> {
  const poster = folder.report.posters?.find(({ findings }) => findings.includes(finding.id));
  const name = finding.views.find(({ image }) => image)?.image ?? poster?.image;
  const picture = name && folder.pictures.get(name);
  if (!picture) return undefined;
  const { toDataAddress } = await import('../../images/for-model.ts');
  return toDataAddress(picture).catch(() => undefined);
}

async function prepareTurns(
  outcomes: FixOutcome[],
  folder: ReportFolder,
  run: ChangeRun,
): Promise<Turn[]> {
  const { report } = folder;
  const takesPictures = !modelSettings(run.config).command;
  const turns: Turn[] = [];
  for (const outcome of outcomes.slice(MAX_FINDINGS_ASKED)) {
    close(outcome, `A model tries ${MAX_FINDINGS_ASKED} findings at most. Ask for this one by id.`);
  }
  for (const outcome of outcomes.slice(0, MAX_FINDINGS_ASKED)) {
    const finding = report.findings.find(({ id }) => id === outcome.id);
    const sources = finding ? await readSources(finding, outcome, run) : [];
    if (!finding || sources.every(({ refusal }) => refusal)) {
      close(outcome, 'There is no source file that a model may edit for it.');
      continue;
    }
    const picture = takesPictures ? await pictureOf(finding, folder) : undefined;
    turns.push({ outcome, finding, sources, report, picture });
  }
  return turns;
}

/** All rounds of a fix share one budget. */
function withBudgetLeft(settings: ModelConfig, trace: Trace[]): ModelConfig {
  const left = (limit: number, used: (entry: Trace) => number | undefined): number =>
    // The ledger reads 0 as no limit.
    Math.max(limit - trace.reduce((sum, entry) => sum + (used(entry) ?? 0), 0), Number.EPSILON);
  const { tokens, cost, seconds } = settings.budget;
  const budget = {
    tokens: left(tokens, (entry) => entry.tokens),
    cost: cost && left(cost, (entry) => entry.cost),
    seconds: seconds && left(seconds, ({ step, ms }) => (step.startsWith(STEP) ? ms / 1000 : 0)),
  };
  return { ...settings, budget };
}

/** Gives the turns on which the model failed, with the error. */
async function takeTurns(
  turns: Turn[],
  report: Report,
  run: ChangeRun,
): Promise<Map<Turn, unknown>> {
  const failures = new Map<Turn, unknown>();
  if (turns.length === 0) return failures;
  const settings = withBudgetLeft(modelSettings(run.config), report.trace);
  const model = openModel(settings);
  const start = performance.now();
  let done = 0;
  await new PQueue({ concurrency: settings.concurrency }).addAll(
    turns.map((turn) => async () => {
      await seekProposal(turn, model, settings).catch((error) => failures.set(turn, error));
      run.onProgress?.({ step: STEP, done: ++done, total: turns.length });
    }),
  );
  model.close();
  const state = failures.size > 0 ? 'failed' : 'done';
  report.trace.push({
    step: STEP,
    state,
    ms: Math.round(performance.now() - start),
    ...model.usage(),
  });
  return failures;
}

function explain(error: unknown): string {
  const budget = /model\.budget\.\w+/.exec(messageOf(error));
  return budget ? `${budget[0]} ran out. Raise it and run again.` : messageOf(error);
}

async function askAbout(open: FixOutcome[], folder: ReportFolder, run: ChangeRun): Promise<void> {
  const { report } = folder;
  const failures = [...(await takeTurns(await prepareTurns(open, folder, run), report, run))];
  // Endpoints refuse a picture with any status and wording, even as an unknown model.
  const mayBeThePicture = failures.some(([turn]) => turn.picture);
  const withoutPictures = failures.map(([turn]) => ({ ...turn, picture: undefined }));
  const lasting = mayBeThePicture ? await takeTurns(withoutPictures, report, run) : failures;
  for (const [{ outcome }, error] of lasting) {
    const why = await makeSafe(explain(error), modelSettings(run.config));
    close(outcome, `The model could not be asked: ${why}`);
  }
}

function requireSameHead({ commits }: Report, { change }: ChangeRun): void {
  const heads = [commits?.head, change.commits.head];
  if (heads[0] === heads[1] || heads.includes(WORKING_TREE)) return;
  throw new UsageError(
    'stale-report',
    `The report is of the commit ${heads[0]}, and the head is ${heads[1]}. Start the fix again.`,
  );
}

/** Gives each open finding of a round a proposal to prove, or the reason why there is none. */
export async function askForFixes(options: AskOptions): Promise<Report> {
  const dir = resolve(options.cwd ?? process.cwd(), options.folder);
  const folder = await openReportFolder(dir);
  const { report } = folder;
  const waiting = (): FixOutcome[] =>
    (report.fix?.outcomes ?? []).filter((it) => it.isOpen && it.state === 'unfixed' && !it.untried);
  if (waiting().length === 0) return report;

  waiting().forEach(closeIfSpent);
  await withChange(options, async (run) => {
    requireSameHead(report, run);
    if (hasModel(run.config)) return askAbout(waiting(), folder, run);
    for (const outcome of waiting()) close(outcome, NO_MODEL);
  });
  // It could be a link, and writing would follow that.
  await rm(join(dir, 'report.html'), { force: true, recursive: true });
  await writeReportFolder(dir, report);
  return report;
}
