// The gate as a fix runs it.

import { type ChangeRun, type ChangeRunOptions, withChange } from '../gate/change-run.ts';
import { checkRun } from '../gate/check.ts';
import { findEndpointProblem, modelSettings } from '../model/settings.ts';
import type { Finding, Report } from '../report/schema.ts';
import { isGuidelineFile } from '../review/context/guidelines.ts';
import { MODEL_RULE } from '../review/model/findings.ts';
import { readConfinement } from '../sandbox/confinement.ts';
import { withReaper } from '../sandbox/reaper.ts';

/** As `withChange`, and not even a SIGKILL leaves a work tree or a command behind. */
export function withReapedChange<T>(
  options: ChangeRunOptions,
  work: (run: ChangeRun) => Promise<T>,
): Promise<T> {
  return withReaper(() => withChange(options, work));
}

export function isByModel({ rule }: Finding, { rules, config }: ChangeRun): boolean {
  const isProse = rules.some(({ id, prose }) => id === rule && prose);
  const isAnswer = config.steps.some(({ id, prompt }) => id === rule && prompt);
  return rule === MODEL_RULE || isProse || isAnswer || isGuidelineFile(rule);
}

/** A job that runs a pull request's code has no key. */
export function canReachModel({ config }: ChangeRun): boolean {
  if (readConfinement()) return false;
  return Boolean(modelSettings(config).command) || !findEndpointProblem();
}

/** The gate on the head as it is, with repairs sought. */
export function checkHead(run: ChangeRun, withModel: boolean): Promise<Report> {
  return checkRun({ ...run, repair: true, inventory: true, withoutModel: !withModel });
}
