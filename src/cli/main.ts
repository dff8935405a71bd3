#!/usr/bin/env node
import { constants } from 'node:os';
import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { plainLines, withoutWorkflowCommands } from '../output/plain.ts';
import { UsageError } from '../report/errors.ts';
import { EXIT_CODE } from '../report/verdict.ts';
import { createProgram } from './program.ts';

function printError(text: string): void {
  console.error(withoutWorkflowCommands(plainLines(text).join('\n')));
}

/** Tells the user about an error and returns the exit code that it earns. */
function explain(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODE.usage;
  if (error instanceof UsageError) {
    printError(`error: ${error.message}`);
    return EXIT_CODE.usage;
  }
  console.error('Lookgate crashed, so nothing counts as checked. This is a bug in Lookgate:');
  printError(inspect(error));
  return EXIT_CODE.incomplete;
}

// Dying of a signal would skip the exit handlers that stop the browser and remove scratch folders.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

// Node's own exit code for a crash is 1, which would read as a finding.
process.on('uncaughtException', (error) => process.exit(explain(error)));

// A reader that leaves early, as `head` does, must not change the verdict.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Commands set process.exitCode and never call process.exit, which would cut piped output short.
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = explain(error);
}
