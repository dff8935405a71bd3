import { z } from 'zod';

export const modelSchema = z.strictObject({
  name: z.string().min(1).optional().describe('The model to ask, on an OpenAI-compatible endpoint'),
  command: z.array(z.string().min(1)).min(1).optional().describe('An agent CLI to ask instead'),
});

export type ModelConfig = z.infer<typeof modelSchema>;
