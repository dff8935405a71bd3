import { matchGlobs } from '../../config/paths.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import type { ChangeRun } from '../change-run.ts';
import { findPosters } from './find.ts';
import { reachedPosters } from './reach.ts';

function skipped(subjects: string[], reason: string): Coverage[] {
  return subjects.map((subject) => ({ kind: 'poster', subject, state: 'skipped', reason }));
}

/** Accounts for every poster, and draws those that the change can have altered. */
export async function checkPosters(run: ChangeRun): Promise<Outcome> {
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
  if (reached.size === 0) return { findings: [], coverage };

  const { comparePosters } = await import('./compare.ts');
  const chosen = posters.filter(({ path }) => reached.has(path));
  const outcome = await comparePosters(run, chosen);
  return { ...outcome, coverage: [...outcome.coverage, ...coverage] };
}
