import { z } from 'zod';

export const BUILT_IN_STEPS = ['review', 'model', 'pages', 'posters'];

const text = z.string().min(1);

const stepSchema = z.strictObject({
  id: text.describe('Names the step in the report and in needs'),
  run: text.describe('A shell command, run in a copy of the head'),
  format: z
    .enum(['exit-code', 'sarif'])
    .default('exit-code')
    .describe('sarif: its standard output is SARIF, of which the results on changed lines count'),
  needs: z.array(text).default([]).describe('Steps that must succeed first'),
  paths: z.array(text).min(1).optional().describe('Globs. It runs only when such a file changed'),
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

/** Each step after those that it needs, or the first cycle among them. */
export function orderSteps(steps: StepConfig[]): { ordered: StepConfig[]; cycle?: string[] } {
  const ordered = new Set<StepConfig>();
  function visit(id: string, trail: string[]): string[] | undefined {
    if (trail.includes(id)) return [...trail.slice(trail.indexOf(id)), id];
    const step = steps.find((candidate) => candidate.id === id);
    if (!step || ordered.has(step)) return undefined;
    for (const needed of step.needs) {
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

export const stepsSchema = z.array(stepSchema).superRefine((steps, context) => {
  const ids = [...BUILT_IN_STEPS, ...steps.map(({ id }) => id)];
  const refuse = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: 'custom', path, message });

  steps.forEach(({ id, needs }, index) => {
    if (ids.indexOf(id) < BUILT_IN_STEPS.length + index) {
      refuse([index, 'id'], `there is a step "${id}" already. Choose another id`);
    }
    for (const needed of needs.filter((name) => !ids.includes(name))) {
      refuse([index, 'needs'], `there is no step "${needed}". The steps are ${ids.join(', ')}`);
    }
  });
  const { cycle } = orderSteps(steps);
  if (cycle) {
    const index = steps.findIndex(({ id }) => id === cycle[0]);
    refuse(
      [index, 'needs'],
      `the steps need each other in a cycle, ${cycle.join(' → ')}. Remove one of these needs`,
    );
  }
});
