// What a step reads from the runner, and how it writes to the log.

import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { UsageError } from '../../report/errors.ts';
import { type Report, reportSchema } from '../../report/schema.ts';
import type { GitHub } from '../client.ts';

export function runnerVariable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new UsageError(
    'not-in-action',
    `${name} is not set. This is a step of the GitHub Action. Elsewhere, run: lookgate check`,
  );
}

/** A folder of ours outside the workspace. action.yml names the same ones. */
export function ownFolder(name: 'parts' | 'report'): string {
  return join(runnerVariable('RUNNER_TEMP'), 'lookgate', name);
}

export function runAddress({ webUrl }: GitHub): string {
  return `${webUrl}/actions/runs/${runnerVariable('GITHUB_RUN_ID')}`;
}

export const eventName = (): string => runnerVariable('GITHUB_EVENT_NAME');

export function readEvent<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
  return schema.parse(JSON.parse(readFileSync(runnerVariable('GITHUB_EVENT_PATH'), 'utf8')));
}

/** Undefined leaves the choice to the config. */
export function modeInput(): Report['mode'] | undefined {
  const text = process.env.LOOKGATE_MODE?.trim().toLowerCase();
  if (!text) return undefined;
  const mode = reportSchema.shape.mode.safeParse(text);
  if (mode.success) return mode.data;
  throw new UsageError(
    'bad-mode',
    `The mode "${text}" is neither gate nor advisory. Correct or delete the variable LOOKGATE_MODE.`,
  );
}

/** The runner would obey a workflow command in a diff or on a page. */
export function logAsText(text: string): void {
  const resume = randomUUID();
  process.stdout.write(`::stop-commands::${resume}\n${text.trimEnd()}\n::${resume}::\n`);
}
