import { z } from 'zod';
import { text } from './fields.ts';

/** Timers overflow at about 25 days. */
const MAX_BUDGET_SECONDS = 86_400;

const priceSchema = z.strictObject({
  input: z.number().nonnegative().describe('For a million tokens sent'),
  output: z.number().nonnegative().describe('For a million tokens received'),
});

const budgetSchema = z.strictObject({
  tokens: z.int().positive().default(5_000_000).describe('Sent and received'),
  cost: z.number().positive().optional().describe('In the currency of model.price'),
  seconds: z.number().positive().max(MAX_BUDGET_SECONDS).optional().describe('Of wall time'),
});

export const modelSchema = z
  .strictObject({
    name: text
      .optional()
      .describe('The model to ask, on an OpenAI-compatible endpoint. LOOKGATE_MODEL overrides it'),
    command: z.array(text).min(1).optional().describe('An agent CLI to ask instead'),
    env: z
      .array(text)
      .default([])
      .describe('Names of environment variables that the command may read'),
    blocks: z
      .boolean()
      .default(false)
      .describe("Whether a model's error blocks even if it breaks none of the project's rules"),
    concurrency: z.int().min(1).max(200).default(10).describe('Chunks reviewed at once'),
    timeout: z.number().min(1).max(3600).default(300).describe('Seconds that one call may take'),
    retries: z
      .int()
      .min(0)
      .max(10)
      .default(3)
      .describe('Further tries after a rate limit, a server error or a time-out'),
    maxOutputTokens: z
      .int()
      .positive()
      .default(16_000)
      .describe('The longest answer, with its reasoning'),
    price: priceSchema.optional().describe('Puts the cost in the report'),
    budget: budgetSchema.prefault({}).describe('What one run may spend. Past it, it is incomplete'),
  })
  .refine(({ name, command }) => !(name && command), {
    path: ['command'],
    message: 'cannot be set together with model.name',
  })
  .refine(({ budget, price }) => budget.cost === undefined || price !== undefined, {
    path: ['budget', 'cost'],
    message: 'needs model.price',
  });

/** Limits the model's use where the App's operator pays for it. No config file can set it. */
export interface Meter {
  signal: AbortSignal;
  /** Why no further call may be made. */
  findRefusal(): Promise<string | undefined>;
  count(tokens: number): Promise<void>;
}

export type ModelConfig = z.infer<typeof modelSchema> & { meter?: Meter };
