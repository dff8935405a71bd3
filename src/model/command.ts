import type { ModelConfig } from '../config/model.ts';
import { readConfinement } from '../sandbox/confinement.ts';
import { harmlessEnvironment } from '../sandbox/environment.ts';
import { type RunResult, runCommand } from '../sandbox/run.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { type Backend, FatalModelError, type Message } from './backend.ts';

const MAX_ANSWER_CHARACTERS = 1_000_000;

/** A command remembers nothing, so a repair gets the whole conversation. */
function transcriptOf(messages: Message[]): string {
  const turns = messages.map(({ role, content }) =>
    role === 'assistant' ? `You answered:\n\n${content}` : content,
  );
  return `${turns.join('\n\n')}\n`;
}

function answerOf(result: RunResult, program: string | undefined, settings: ModelConfig): string {
  const { exitCode, timedOut, stdout, stderr } = result;
  if (timedOut) {
    throw new Error(`model.command gave no answer in ${settings.timeout} s (model.timeout).`);
  }
  if (exitCode === undefined && /spawn .*(ENOENT|EACCES)/.test(stderr)) {
    throw new FatalModelError(
      `model.command cannot start ${program}. Name a program on PATH, or give its absolute path.`,
    );
  }
  if (exitCode !== 0) {
    const lastWords = (stderr || stdout).trim().split('\n').slice(-3).join('\n');
    const ending = exitCode === undefined ? 'a signal' : `exit code ${exitCode}`;
    throw new Error(`model.command ended with ${ending}. ${lastWords}`);
  }
  if (stdout.length > MAX_ANSWER_CHARACTERS) {
    throw new Error('model.command printed far more than an answer.');
  }
  return stdout;
}

/** An agent CLI as the model: the prompt on its standard input, the answer on its output. */
export function openCommand(command: string[], settings: ModelConfig): Backend {
  // A command is ended by its time limit alone, so that limit must not outlast the budget.
  const endOfBudget = Date.now() + (settings.budget.seconds ?? Infinity) * 1000;
  return async ({ messages }) => {
    if (readConfinement()) throw new FatalModelError('The App does not run model.command.');
    // Empty, because an agent obeys the instruction files and hooks that it finds in its folder.
    const scratch = await createScratch();
    try {
      const result = await runCommand(command, {
        cwd: scratch.dir,
        env: harmlessEnvironment(settings.env),
        input: transcriptOf(messages),
        timeoutMs: Math.min(settings.timeout * 1000, Math.max(endOfBudget - Date.now(), 1)),
      });
      const text = answerOf(result, command[0], settings);
      const message: Message = { role: 'assistant', content: text };
      return { text, ending: 'complete', toolCalls: [], message };
    } finally {
      await scratch.remove();
    }
  };
}
