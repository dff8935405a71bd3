import type { StepConfig } from '../../config/steps.ts';
import { hasModel } from '../../model/settings.ts';
import { findingId } from '../../report/id.ts';
import type { Finding, Outcome } from '../../report/schema.ts';
import { withSeverities } from '../../review/steps/severity.ts';
import { decide, Unknown } from './conditions.ts';
import { haltedStep, skippedOutcome } from './graph.ts';
import { MODEL_LEFT_OUT, type ReviewRun } from './review.ts';
import { describeAnswer } from './trace.ts';

const NO_MODEL = 'no model is set to answer its prompt. Set LOOKGATE_MODEL, or model in the config';

function failureFinding({ id, failIf }: StepConfig, answer: Outcome['answer']): Finding {
  return {
    id: findingId(id),
    rule: id,
    severity: 'error',
    status: 'new',
    message: `The step ${id} fails, as the model answered ${describeAnswer(answer).join(', ')}`,
    advice: `Change what the answer points at. The step fails while ${failIf?.trim()}`,
    edits: [],
    views: [],
  };
}

/** Asks the step's question, and holds the answer against its `failIf`. */
export async function runModelStep(
  step: StepConfig,
  prompt: string,
  run: ReviewRun,
): Promise<Outcome> {
  if (run.withoutModel) return skippedOutcome(step.id, MODEL_LEFT_OUT);
  if (!hasModel(run.config)) return haltedStep(step.id, NO_MODEL);
  const { askAboutChange } = await import('../../review/steps/ask.ts');
  const { usage, ...said } = await askAboutChange(prompt, step.schema ?? {}, run);
  if ('problem' in said) return { ...haltedStep(step.id, said.problem), usage };

  const { answer } = said;
  const facts = { change: run.change, earlier: new Map(), output: answer };
  const fails = step.failIf ? decide(step.failIf, facts) : false;
  if (fails instanceof Unknown) {
    return { ...haltedStep(step.id, `its failIf cannot be decided: ${fails.why}`), answer, usage };
  }
  return {
    findings: withSeverities(fails ? [failureFinding(step, answer)] : [], step, run.config),
    coverage: [{ kind: 'step', subject: step.id, state: 'checked' }],
    halts: fails,
    answer,
    usage,
  };
}
