import { z } from 'zod';
import { severitySchema } from '../report/schema.ts';
import { type AppConfig, appSchema, visitKeys } from './app.ts';
import { designSchema } from './designs.ts';
import { text, viewportSize } from './fields.ts';
import { modelSchema } from './model.ts';
import { fixConfigSchema, stepsSchema } from './steps.ts';

const strings = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const allowSchema = z.strictObject({
  rule: text.describe('The id of a page rule'),
  route: text.optional().describe('A route or a glob of routes; every route when absent'),
  selector: text.optional().describe('Elements, with all inside them; the whole page when absent'),
  reason: text.describe('Why this is intended'),
});

const variantSchema = z.strictObject({
  name: text.describe('Names the variant in the report'),
  device: z
    .strictObject({
      touch: z.boolean().optional().describe('Whether it has a touch screen'),
      pixelRatio: z.number().min(1).max(4).optional().describe('Device pixels to a CSS pixel'),
    })
    .optional()
    .describe('The device to emulate'),
  colorScheme: z.enum(['light', 'dark']).optional().describe('What prefers-color-scheme answers'),
  locale: text.optional().describe('A language tag, such as de-DE'),
  storage: strings.optional().describe('Entries of localStorage'),
  cookies: strings.optional().describe('Cookies, by name'),
  query: z.union([text, strings]).optional().describe("Added to each page's address"),
});

export const configSchema = z.strictObject({
  version: z.literal(1).default(1).describe('The version of this format'),
  app: z
    .union([z.literal('off'), appSchema, z.array(appSchema).min(1)])
    .optional()
    .describe(
      'The site to render. Detected when absent; a list in a monorepo; off for review alone',
    ),
  ...visitKeys,
  viewports: z
    .array(viewportSize)
    .min(1)
    .default([375, 768, 1280])
    .describe('Widths at which screenshots are compared. Defects are sought at every width'),
  ignore: z
    .array(text)
    .default([])
    .describe('Globs of files that are neither reviewed nor opened as pages. ! makes an exception'),
  rules: z
    .record(z.string(), z.enum([...severitySchema.options, 'off']))
    .default({})
    .describe(
      'error, warning, style or off, by the id of a rule or a step, or the path of a guideline file',
    ),
  allow: z
    .array(allowSchema)
    .default([])
    .describe('Page defects that are intended, and left out of the report'),
  mask: z
    .array(text)
    .default([])
    .describe('Selectors that the visual comparison leaves out. Other rules still see them'),
  ignoreConsole: z
    .array(text)
    .default([])
    .describe(
      'Texts, or /expressions/i in RE2 syntax, of console errors and exceptions to leave out',
    ),
  network: z
    .strictObject({
      block: z
        .array(text)
        .default([])
        .describe('Refused besides analytics: a host with its subdomains, or a pattern with *'),
    })
    .default({ block: [] })
    .describe('Requests to other hosts'),
  variants: z.array(variantSchema).default([]).describe('More ways to load every page'),
  designs: z.array(designSchema).default([]).describe('Pages to compare with their designs'),
  posters: z
    .array(text)
    .optional()
    .describe('Globs of poster specs, and of HTML or SVG posters. Specs are found when absent'),
  explore: z
    .boolean()
    .default(true)
    .describe('Open and check the menus, dialogs, tabs and disclosures that a change touched'),
  model: modelSchema.optional().describe('The model that reviews the diff and applies prose rules'),
  steps: stepsSchema.default([]).describe("The project's own commands, questions and approvals"),
  fix: fixConfigSchema.optional().describe('What a fix must pass, besides the gate'),
  failOn: severitySchema.default('error').describe('The lowest severity that blocks'),
  mode: z
    .enum(['gate', 'advisory'])
    .default('gate')
    .describe('advisory reports everything and exits 0'),
  visual: z
    .enum(['report', 'approve'])
    .default('report')
    .describe('approve makes every visual change block'),
  pageTimeout: z
    .number()
    .min(1)
    .max(600)
    .default(30)
    .describe('Seconds that a page may take to load, or to answer, before it counts as failed'),
});

/** The apps that the config lists, or one to detect, each with the top-level keys that it lacks. */
export function appConfigsOf(config: Config): AppConfig[] {
  if (config.app === 'off') return [];
  const { pages, excludePages, params, setup, storageState, mocks } = config;
  const shared = { pages, excludePages, params, setup, storageState, mocks };
  return [config.app ?? {}].flat().map((app) => ({ ...shared, ...app }));
}

export type Config = z.infer<typeof configSchema>;
export type Variant = z.infer<typeof variantSchema>;
