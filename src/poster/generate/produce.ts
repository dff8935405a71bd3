import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { ModelConfig } from '../../config/model.ts';
import { toPosix } from '../../config/paths.ts';
import type { Model } from '../../model/client.ts';
import { hideCredentials } from '../../model/settings.ts';
import { messageOf } from '../../report/errors.ts';
import { findingId } from '../../report/id.ts';
import { picturePlaces } from '../../report/pictures.ts';
import type { Coverage, Finding, OnProgress, Outcome } from '../../report/schema.ts';
import { isInside } from '../../site/routes.ts';
import { type Attempt, MAX_ATTEMPTS, makeAttempts } from './attempts.ts';
import type { Craft, Work } from './craft.ts';
import { prepareGeneratedFolder } from './folder.ts';
import { lookAt, type Remark } from './vision.ts';

export interface Job {
  brief: string;
  craft: Craft;
  model: Model;
  settings: ModelConfig;
  vision: boolean;
  out: string;
  projectRoot: string;
  onProgress?: OnProgress;
}

function nameOf(path: string, { projectRoot }: Job): string {
  return isInside(projectRoot, path) ? toPosix(relative(projectRoot, path)) : path;
}

function warning(rule: string, { problem, advice }: Remark): Finding {
  const id = findingId(rule, problem);
  return {
    id,
    rule,
    severity: 'warning',
    status: 'new',
    message: problem,
    advice,
    edits: [],
    views: [],
  };
}

function failure(subject: string, error: unknown, job: Job): Coverage {
  const reason = hideCredentials(messageOf(error), job.settings);
  return { kind: 'step', subject, state: 'failed', reason };
}

function coverageOf({ name, faults }: Attempt): Coverage {
  const more = faults.length > 1 ? ` (and ${faults.length - 1} more)` : '';
  const reason = faults.length > 0 ? `did not pass: ${faults[0]}${more}` : undefined;
  return { kind: 'step', subject: name, state: 'checked', reason };
}

async function copyPictures({ report }: Work, from: string, to: string): Promise<void> {
  for (const image of picturePlaces(report).flatMap((place) => place.image ?? [])) {
    await mkdir(dirname(join(to, image)), { recursive: true });
    await copyFile(join(from, image), join(to, image));
  }
}

async function review(work: Work, folder: string, job: Job): Promise<Outcome> {
  try {
    const remarks = await lookAt(await job.craft.photograph(work, folder), job.brief, job.model);
    return {
      findings: remarks.map((remark) => warning('vision', remark)),
      coverage: [{ kind: 'step', subject: 'vision', state: 'checked' }],
    };
  } catch (error) {
    return { findings: [], coverage: [failure('vision', error, job)] };
  }
}

async function deliver(work: Work, attempt: Attempt, job: Job): Promise<Outcome> {
  const folder = dirname(attempt.folder);
  const file = join(folder, job.craft.file);
  await writeFile(file, work.content);
  await copyPictures(work, attempt.folder, job.out);
  const degraded = warning('degraded', {
    problem: `None of the model's ${MAX_ATTEMPTS} attempts passed, so this is a plain fallback made of the brief's own words.`,
    advice: `Read it before you use it. To do better, shorten the brief or try another model. The attempts are in ${nameOf(folder, job)}.`,
  });
  const reason = `written by ${attempt.isFallback ? 'the fallback (degraded)' : attempt.name}`;
  const written: Coverage = { kind: 'file', subject: nameOf(file, job), state: 'checked', reason };
  const seen = job.vision ? await review(work, attempt.folder, job) : undefined;
  const { findings, coverage, posters } = work.report;
  return {
    findings: [...findings, ...(attempt.isFallback ? [degraded] : []), ...(seen?.findings ?? [])],
    coverage: [written, ...coverage, ...(seen?.coverage ?? [])],
    posters,
  };
}

/** Makes the attempts, and delivers the one that passes. Only its findings are the outcome's. */
export async function produce(job: Job): Promise<Outcome> {
  const folder = await prepareGeneratedFolder(job.out);
  const tried: Coverage[] = [];
  const failed = (error: unknown): Outcome => ({
    findings: [],
    coverage: [...tried, failure('generate', error, job)],
  });
  try {
    for await (const attempt of makeAttempts({ ...job, folder })) {
      tried.push(coverageOf(attempt));
      if (!attempt.work || attempt.faults.length > 0) continue;
      const outcome = await deliver(attempt.work, attempt, job);
      return { ...outcome, coverage: [...outcome.coverage, ...tried] };
    }
  } catch (error) {
    return failed(error);
  }
  const advice = `Shorten the brief, or correct an attempt in ${nameOf(folder, job)}.`;
  return failed(`Nothing was made: no attempt passed, and nor did the fallback. ${advice}`);
}
