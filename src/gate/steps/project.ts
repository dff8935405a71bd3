import type { Change } from '../../change/change.ts';
import type { Config } from '../../config/schema.ts';
import { orderSteps, readBy, type StepConfig, waitsOf } from '../../config/steps.ts';
import type { Outcome } from '../../report/schema.ts';
import { approvalFinding, HELD } from './approvals.ts';
import { decide, hasChanged, ranElsewhere, skipReasonOf, Unknown } from './conditions.ts';
import { type Earlier, haltedStep, type Step, skippedOutcome } from './graph.ts';
import { runModelStep } from './model.ts';
import { partOf } from './parts.ts';
import { MODEL_LEFT_OUT, type ReviewRun } from './review.ts';
import { phrase } from './trace.ts';

const NO_PATH_CHANGED = 'none of its paths changed';

type Workspace = () => Promise<string>;

/** The ids of the steps that the change sets off, as far as `paths` tell. */
export function dueSteps(change: Change, config: Config): Set<string> {
  const due = new Set<string>();
  for (const { id, paths, needs } of orderSteps(config.steps).ordered.toReversed()) {
    // A step that another needs runs for that one's sake.
    if (!due.has(id) && paths && !hasChanged(change, paths)) continue;
    for (const name of [id, ...needs]) due.add(name);
  }
  return due;
}

/** A step that asks how another ended does not need it to succeed. */
function strictNeeds(step: StepConfig): string[] {
  const asked = readBy(step).filter(({ path }) => path[0] === 'result');
  return step.needs.filter((id) => !asked.some((read) => read.step === id));
}

/** What a skipped command or question would have made is missing. */
function findSkippedNeed(step: StepConfig, earlier: Earlier, config: Config): string | undefined {
  return strictNeeds(step).find((id) => {
    const needed = config.steps.find((other) => other.id === id);
    const result = earlier.get(id);
    const isSkipped = result?.trace.state === 'skipped' && !ranElsewhere(result);
    return isSkipped && (needed?.run ?? needed?.prompt);
  });
}

async function work(
  step: StepConfig,
  decision: boolean | Unknown,
  run: ReviewRun,
  workspace: Workspace,
): Promise<Outcome> {
  if (decision instanceof Unknown) {
    if (run.withoutModel) return skippedOutcome(step.id, MODEL_LEFT_OUT);
    return haltedStep(step.id, `its condition cannot be decided: ${decision.why}`);
  }
  if (!step.run) return runModelStep(step, step.prompt ?? '', run);
  const { runStep } = await import('../../review/steps/run.ts');
  return runStep({ ...step, run: step.run }, await workspace(), run.change, run.config);
}

async function runOwnStep(
  step: StepConfig,
  earlier: Earlier,
  run: ReviewRun,
  workspace: Workspace,
): Promise<Outcome> {
  const { id } = step;
  const decision = step.if ? decide(step.if, { change: run.change, earlier }) : true;
  const skipReason = skipReasonOf(step.if ?? '', decision);
  if (skipReason) return skippedOutcome(id, skipReason);

  const approval = await approvalFinding(step, run.change, decision);
  const missing = findSkippedNeed(step, earlier, run.config);
  let outcome: Outcome;
  if (!step.run && !step.prompt) {
    if (!approval) return skippedOutcome(id, NO_PATH_CHANGED);
    outcome = { findings: [], coverage: [{ kind: 'step', subject: id, state: 'checked' }] };
  } else if (missing) {
    outcome = skippedOutcome(id, `it needs ${missing}, which was skipped`);
  } else {
    outcome = await work(step, decision, run, workspace);
  }
  return approval ? { ...outcome, findings: [...outcome.findings, approval], held: HELD } : outcome;
}

function inputsOf(step: StepConfig): string[] {
  const keys = (['paths', 'if', 'run', 'prompt'] as const).filter((key) => step[key]);
  return keys.map((key) => phrase(`${key}: ${[step[key]].flat().join(', ')}`));
}

/** The config's steps, each after those that it waits for, and with the part that runs it. */
export function projectSteps(run: ReviewRun): { part: 'review' | 'steps'; step: Step }[] {
  const { change, config } = run;
  const due = dueSteps(change, config);
  let prepared: Promise<string> | undefined;
  const workspace: Workspace = () => {
    prepared ??= import('../../review/steps/run.ts').then((steps) =>
      steps.prepareWorkspace(change),
    );
    return prepared;
  };
  return orderSteps(config.steps).ordered.map((own) => {
    const isDue = due.has(own.id);
    const step: Step = {
      id: own.id,
      needs: isDue ? strictNeeds(own) : [],
      after: waitsOf(own),
      inputs: inputsOf(own),
      run: async (earlier) =>
        isDue ? runOwnStep(own, earlier, run, workspace) : skippedOutcome(own.id, NO_PATH_CHANGED),
    };
    return { part: partOf(own.id, config.steps), step };
  });
}
