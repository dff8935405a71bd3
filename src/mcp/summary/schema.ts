import { z } from 'zod';
import {
  locationSchema,
  posterSchema,
  severitySchema,
  verdictSchema,
} from '../../report/schema.ts';

const strings = z.array(z.string());

const findingSchema = z.object({
  id: z.string(),
  rule: z.string(),
  severity: severitySchema,
  blocks: z.boolean(),
  message: z.string(),
  advice: z.string(),
  location: locationSchema.optional(),
  selector: z.string().optional(),
  where: strings.describe('The pages, widths and states in which it shows'),
});

const groupsSchema = z.array(z.object({ subjects: z.string(), reason: z.string() }));

/** What an agent needs of a Report. */
export const summarySchema = z.object({
  verdict: verdictSchema.describe('incomplete: something could not be checked. It is not a pass'),
  summary: z.string(),
  findings: z.array(findingSchema).describe('The new ones, those that block first'),
  notChecked: groupsSchema.describe('What should have been checked, and could not be'),
  skipped: groupsSchema,
  notes: groupsSchema.describe('What a check that ran could not see'),
  posters: z
    .array(
      posterSchema.pick({
        path: true,
        status: true,
        image: true,
        canvas: true,
        elements: true,
        remainingSpace: true,
      }),
    )
    .optional(),
  leftOut: strings.describe('What only the whole report has'),
  nextSteps: strings,
  report: z.object({
    json: z.string(),
    html: z.string(),
    acceptance: z.string().optional().describe('What each contract expected and measured'),
  }),
});

export type Summary = z.infer<typeof summarySchema>;
