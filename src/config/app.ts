import { z } from 'zod';
import { text } from './fields.ts';
import { setupSchema } from './setup.ts';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const commands = z.union([text, z.array(text).min(1)]);
const sample = z.union([text, z.number()]);

const serviceSchema = z.strictObject({
  run: text.describe('A shell command that keeps running'),
  ready: text
    .optional()
    .describe('An address that answers, or a command that succeeds, once it is up'),
});

/** Keys that stand in an app, or at the top of the config for every app. */
export const visitKeys = {
  pages: z
    .array(text)
    .min(1)
    .optional()
    .describe('Routes to check. One that cannot be reached fails. Discovered when absent'),
  excludePages: z
    .array(text)
    .optional()
    .describe('Routes, or globs of routes, never to visit. ! makes an exception'),
  params: z
    .record(z.string(), z.union([sample, z.array(sample)]))
    .optional()
    .describe('Values for dynamic routes, by the name of the parameter'),
  setup: setupSchema.optional().describe('Steps that log in before the pages are visited'),
  storageState: text.optional().describe("A file of cookies and storage, in Playwright's format"),
  mocks: z
    .union([text, z.array(text)])
    .optional()
    .describe('HAR or JSON files that answer requests. Default: .lookgate/mocks/*'),
};

export const appSchema = z
  .strictObject({
    name: text.optional().describe('Names the app in the report. Default: its root'),
    root: text
      .optional()
      .describe("The app's folder. Its commands run there, and its paths start there"),
    install: commands
      .optional()
      .describe('Installs the dependencies, or off. Detected when absent'),
    services: z
      .array(z.union([text, serviceSchema]))
      .optional()
      .describe('What the app needs running'),
    prepare: commands.optional().describe('Runs once the services are up: migrate, seed'),
    build: commands.optional().describe('Builds the app, or off. Detected when absent'),
    dir: text.optional().describe('The folder to serve'),
    start: text.optional().describe('Starts a server on $PORT, in place of dir'),
    ready: text
      .optional()
      .describe(
        'A route or address that answers, or a command that succeeds, once the server is up',
      ),
    env: z.record(z.string(), scalar).optional().describe('Variables for every command'),
    proxy: z
      .union([text, z.record(z.string(), text)])
      .optional()
      .describe("A backend's address, for /api or by the start of the path"),
    url: text.optional().describe('A deployment of the head, in place of a build'),
    baseUrl: text.optional().describe('A deployment of the base'),
    headers: z
      .record(z.string(), scalar)
      .optional()
      .describe("Sent with each request to the app's own origin"),
    version: text.optional().describe('A route of the deployment whose answer holds its commit id'),
    timeout: z
      .number()
      .min(1)
      .max(7200)
      .optional()
      .describe('Seconds for each command, and for a deployment to appear'),
    ...visitKeys,
  })
  .refine(({ dir, start }) => !(dir && start), {
    path: ['start'],
    message: 'cannot be set together with dir. Keep dir for files, or start for a server',
  });

export type AppConfig = z.infer<typeof appSchema>;
