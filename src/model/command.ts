import { execa } from 'execa';
import { onExit } from 'signal-exit';
import type { ModelConfig } from '../config/model.ts';
import { harmlessEnvironment } from '../sandbox/environment.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { type Backend, FatalModelError, type Message } from './backend.ts';

const MAX_OUTPUT_CHARACTERS = 2_000_000;

/** A command remembers nothing, so a repair gets the whole conversation. */
function transcriptOf(messages: Message[]): string {
  const turns = messages.map(({ role, content }) =>
    role === 'assistant' ? `You answered:\n\n${content}` : content,
  );
  return `${turns.join('\n\n')}\n`;
}

async function run(
  [program = '', ...args]: string[],
  input: string,
  cwd: string,
  settings: ModelConfig,
  stop: AbortSignal,
): Promise<string> {
  const child = execa(program, args, {
    cwd,
    input,
    env: harmlessEnvironment(settings.env),
    extendEnv: false,
    // In a process group of its own, so that whatever it starts can be ended with it.
    detached: process.platform !== 'win32',
    timeout: settings.timeout * 1000,
    cancelSignal: stop,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_CHARACTERS,
    reject: false,
  });
  const endGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group is empty, or the platform has no groups.
      child.kill();
    }
  };
  child.once('exit', endGroup);
  const unregister = onExit(endGroup);
  const result = await child;
  unregister();

  if (!result.failed) return result.stdout;
  if (result.code === 'ENOENT' || result.code === 'EACCES') {
    throw new FatalModelError(
      `model.command cannot start ${program}. Name a program on PATH, or give its absolute path.`,
    );
  }
  if (result.timedOut) {
    throw new Error(`model.command gave no answer in ${settings.timeout} s (model.timeout).`);
  }
  if (result.isMaxBuffer) throw new Error('model.command printed far more than an answer.');
  const lastWords = (result.stderr || result.stdout).trim().split('\n').slice(-3).join(' ');
  throw new Error(`model.command ended with ${result.exitCode ?? result.signal}: ${lastWords}`);
}

/** An agent CLI as the model: the prompt on its standard input, the answer on its output. */
export function openCommand(command: string[], settings: ModelConfig): Backend {
  return async ({ messages }, stop) => {
    // Empty, because an agent obeys the instruction files and hooks that it finds in its folder.
    const scratch = await createScratch();
    try {
      const text = await run(command, transcriptOf(messages), scratch.dir, settings, stop);
      const message: Message = { role: 'assistant', content: text };
      return { text, ending: 'complete', toolCalls: [], message };
    } finally {
      await scratch.remove();
    }
  };
}
