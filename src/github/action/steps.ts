import { error as logError } from '@actions/core';
import { messageOf, UsageError } from '../../report/errors.ts';
import { EXIT_CODE } from '../../report/verdict.ts';
import { logAsText } from './runner.ts';

/** Each loads its own code, so that a command loads no native module. */
const STEPS = new Map<string, () => Promise<void>>([
  ['prepare', async () => (await import('./prepare.ts')).prepare()],
  ['render', async () => (await import('./reports.ts')).render()],
  ['review', async () => (await import('./reports.ts')).review()],
  ['merge', async () => (await import('./reports.ts')).merge()],
  ['publish', async () => (await import('./publish.ts')).publishReport()],
  ['command', async () => (await import('./command.ts')).answerCommands()],
  ['prove', async () => (await import('./fix/rounds.ts')).prove()],
  ['ask', async () => (await import('./fix/rounds.ts')).ask()],
  ['push', async () => (await import('./fix/push.ts')).push()],
  ['give-up', async () => (await import('./fix/failure.ts')).giveUp()],
  ['draft', async () => (await import('./learn/draft.ts')).draft()],
  ['offer', async () => (await import('./learn/offer.ts')).offer()],
]);

/** Runs one step of action.yml. A failure becomes an annotation and the exit code. */
export async function runActionStep(name: string): Promise<void> {
  const step = STEPS.get(name);
  if (!step) {
    throw new UsageError('bad-step', `The Action's steps are ${[...STEPS.keys()].join(', ')}.`);
  }
  try {
    await step();
  } catch (error) {
    const isMistake = error instanceof UsageError;
    if (!isMistake && error instanceof Error) logAsText(error.stack ?? '');
    logError(messageOf(error));
    process.exitCode = isMistake ? EXIT_CODE.usage : EXIT_CODE.incomplete;
  }
}
