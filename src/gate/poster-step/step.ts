import { matchGlobs } from '../../config/paths.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import type { ChangeRun } from '../change-run.ts';
import { findPosters, type PosterFile } from './find.ts';
import { reachedPosters } from './reach.ts';

function skipped(subjects: string[], reason: string): Coverage[] {
  return subjects.map((subject) => ({ kind: 'poster', subject, state: 'skipped', reason }));
}

/** The posters that the change can have altered, and why each other one is skipped. */
export async function choosePosters(
  run: ChangeRun,
): Promise<{ chosen: PosterFile[]; coverage: Coverage[] }> {
  const { change, config } = run;
  const { posters, removed } = await findPosters(change, config, run.target?.head.config);
  const isIgnored = matchGlobs(config.ignore);
  const paths = posters.map(({ path }) => path);
  const wanted = paths.filter((path) => !isIgnored(path));
  const reached = await reachedPosters(change, wanted);
  const untouched = wanted.filter((path) => !reached.has(path));
  const coverage = [
    ...skipped(untouched, 'unchanged: the change touches neither it nor a file that it uses'),
    ...skipped(paths.filter(isIgnored), 'ignored by the config'),
    ...skipped(removed, 'the change removes it'),
  ];
  if (posters.length + removed.length === 0 && config.posters?.length) {
    const reason = `no spec, HTML or SVG file matches ${config.posters.join(', ')}`;
    coverage.push({ kind: 'step', subject: 'posters', state: 'skipped', reason });
  }
  return { chosen: posters.filter(({ path }) => reached.has(path)), coverage };
}

export async function checkPosters(run: ChangeRun): Promise<Outcome> {
  const { chosen, coverage } = await choosePosters(run);
  if (chosen.length === 0) return { findings: [], coverage };

  const { comparePosters } = await import('./compare.ts');
  const outcome = await comparePosters(run, chosen);
  return { ...outcome, coverage: [...outcome.coverage, ...coverage] };
}
