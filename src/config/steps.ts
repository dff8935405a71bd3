import { z } from 'zod';
import { findShapeProblem, type Shape } from './answer-shape.ts';
import { ConditionMistake, parseCondition, type Reference, referencesIn } from './condition.ts';
import { checkCondition } from './condition-types.ts';
import { text } from './fields.ts';

export const BUILT_IN_STEPS = ['review', 'model', 'pages', 'posters'];

const MAX_CONDITION_CHARACTERS = 1000;

const condition = text.max(MAX_CONDITION_CHARACTERS).optional();

const stepSchema = z.strictObject({
  id: text.describe('Names the step in the report, in needs and under rules'),
  run: text.optional().describe('A shell command, run in a copy of the head'),
  prompt: text.optional().describe('A question about the diff, for the model'),
  schema: z.record(z.string(), z.unknown()).optional().describe('The JSON Schema of its answer'),
  failIf: condition.describe("Blocks when this holds of the answer, such as output.risk == 'high'"),
  approval: z.boolean().default(false).describe('Holds the check until a maintainer approves'),
  if: condition.describe("It runs only when this holds, such as changed('db/**')"),
  format: z
    .enum(['exit-code', 'sarif'])
    .default('exit-code')
    .describe('sarif: its standard output is SARIF, of which the results on changed lines count'),
  needs: z
    .array(text)
    .default([])
    .describe('Steps that must succeed first: yours, review, model, pages or posters'),
  paths: z
    .array(text)
    .min(1)
    .optional()
    .describe('Globs. It runs only when such a file changed, or a step that runs needs it'),
  timeout: z
    .number()
    .min(1)
    .max(7200)
    .default(600)
    .describe('Seconds after which it is ended, and counts as failed'),
  env: z
    .array(text)
    .default([])
    .describe('Names of environment variables that it may read, besides the harmless ones'),
});

export const fixConfigSchema = z.strictObject({
  verify: text.optional().describe('A shell command that must pass in a copy with the fix'),
  ...stepSchema.pick({ timeout: true, env: true }).shape,
});

export type StepConfig = z.infer<typeof stepSchema>;

/** What its `if` reads of other steps. */
export function readBy(step: StepConfig): (Reference & { step: string })[] {
  const references = step.if ? referencesIn(parseCondition(step.if)) : [];
  return references.flatMap((one) => (one.step === undefined ? [] : { ...one, step: one.step }));
}

export function waitsOf(step: StepConfig): string[] {
  return [...new Set([...step.needs, ...readBy(step).map((reference) => reference.step)])];
}

/** Each step after those that it waits for, or the first cycle among them. */
export function orderSteps(steps: StepConfig[]): { ordered: StepConfig[]; cycle?: string[] } {
  const ordered = new Set<StepConfig>();
  function visit(id: string, trail: string[]): string[] | undefined {
    if (trail.includes(id)) return [...trail.slice(trail.indexOf(id)), id];
    const step = steps.find((candidate) => candidate.id === id);
    if (!step || ordered.has(step)) return undefined;
    for (const needed of waitsOf(step)) {
      const cycle = visit(needed, [...trail, id]);
      if (cycle) return cycle;
    }
    ordered.add(step);
    return undefined;
  }
  for (const { id } of steps) {
    const cycle = visit(id, []);
    if (cycle) return { ordered: [], cycle };
  }
  return { ordered: [...ordered] };
}

type Mistake = [key: keyof StepConfig, message: string];

function findKindMistake(step: StepConfig): Mistake | undefined {
  const { run, prompt, schema, failIf, approval } = step;
  if (run && prompt) return ['prompt', 'a step has run or prompt, not both. Make two steps of it'];
  if (prompt && !schema) return ['prompt', 'it needs a schema, which describes the answer'];
  if (!prompt && (schema || failIf)) return [schema ? 'schema' : 'failIf', 'it needs a prompt'];
  if (!run && !prompt && !approval) return ['id', 'a step needs "run", "prompt" or approval: true'];
  const problem = schema && findShapeProblem(schema);
  return problem ? ['schema', problem] : undefined;
}

function noSuchStep(id: string, steps: StepConfig[]): string | undefined {
  const ids = [...BUILT_IN_STEPS, ...steps.map((step) => step.id)];
  return ids.includes(id) ? undefined : `there is no step "${id}". The steps are ${ids.join(', ')}`;
}

function findConditionMistakes(step: StepConfig, steps: StepConfig[]): Mistake[] {
  function answerOf(key: 'if' | 'failIf', id: string | undefined): Shape | undefined {
    if ((id === undefined) !== (key === 'failIf')) {
      throw new ConditionMistake('failIf reads its own output, and if reads steps.ID.output');
    }
    if (id === undefined) return step.schema;
    const unknown = noSuchStep(id, steps);
    if (unknown) throw new ConditionMistake(unknown);
    return steps.find((other) => other.id === id)?.schema;
  }
  return (['if', 'failIf'] as const).flatMap((key): Mistake[] => {
    try {
      const source = step[key];
      if (source) checkCondition(parseCondition(source), (id) => answerOf(key, id));
      return [];
    } catch (error) {
      if (error instanceof ConditionMistake) return [[key, error.message]];
      throw error;
    }
  });
}

function findNameMistakes(
  { id, needs }: StepConfig,
  index: number,
  steps: StepConfig[],
): Mistake[] {
  const mistakes = needs
    .flatMap((name) => noSuchStep(name, steps) ?? [])
    .map((message): Mistake => ['needs', message]);
  if (BUILT_IN_STEPS.includes(id) || steps.findIndex((step) => step.id === id) < index) {
    mistakes.unshift(['id', `there is a step "${id}" already. Choose another id`]);
  }
  return mistakes;
}

function findCycleMistakes(step: StepConfig, cycle: string[] | undefined): Mistake[] {
  if (step.id !== cycle?.[0]) return [];
  const key = step.needs.includes(cycle[1] ?? '') ? 'needs' : 'if';
  const path = cycle.join(' → ');
  return [[key, `the steps need each other in a cycle, ${path}. Remove one of these needs`]];
}

export const stepsSchema = z.array(stepSchema).superRefine((steps, context) => {
  function refuse(find: (step: StepConfig, index: number) => Mistake[]): boolean {
    const issues = steps.flatMap((step, index) =>
      find(step, index).map(([key, message]) => ({ path: [index, key], message })),
    );
    for (const issue of issues) context.addIssue({ code: 'custom', ...issue });
    return issues.length > 0;
  }

  // Each round relies on those before it: conditions on schemas, and the order on conditions.
  if (context.issues.length > 0) return;
  if (refuse((step, index) => findNameMistakes(step, index, steps))) return;
  if (refuse((step) => [findKindMistake(step)].filter((found) => found !== undefined))) return;
  if (refuse((step) => findConditionMistakes(step, steps))) return;
  const { cycle } = orderSteps(steps);
  refuse((step) => findCycleMistakes(step, cycle));
});
