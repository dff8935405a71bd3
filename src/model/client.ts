import { setMaxListeners } from 'node:events';
import type { ModelConfig } from '../config/model.ts';
import { type Backend, type Call, FatalModelError, type Message, type Reply } from './backend.ts';
import { converse, type Question } from './conversation.ts';
import { openLedger, overBudget, type Usage } from './ledger.ts';

/** A model for one run, with one budget. */
export interface Model {
  /** Each question has a fresh context. An error's message may quote the model or its server. */
  ask<T>(question: Question<T>): Promise<T>;
  /** One call for free text, with no repair. The caller keeps the conversation. */
  say(messages: Message[]): Promise<Reply>;
  usage(): Usage;
  close(): void;
}

/** Loaded at the first call, so that a run served from the cache needs neither library nor key. */
async function openBackend(settings: ModelConfig): Promise<Backend> {
  if (settings.command) {
    const { openCommand } = await import('./command.ts');
    return openCommand(settings.command, settings);
  }
  if (!settings.name) throw new FatalModelError('No model is set. Set LOOKGATE_MODEL.');
  const { openEndpoint } = await import('./endpoint.ts');
  return openEndpoint(settings.name, settings);
}

export function openModel(settings: ModelConfig): Model {
  const ledger = openLedger(settings);
  const stop = new AbortController();
  const { meter } = settings;
  const signal = meter ? AbortSignal.any([stop.signal, meter.signal]) : stop.signal;
  // Every running call listens.
  setMaxListeners(0, signal);
  const { seconds } = settings.budget;
  const deadline =
    seconds && setTimeout(() => stop.abort(overBudget('seconds', seconds)), seconds * 1000);
  let opening: Promise<Backend> | undefined;

  async function send(call: Call): Promise<Reply> {
    try {
      opening ??= openBackend(settings);
      const backend = await opening;
      return await ledger.spend(call, async () => {
        const refusal = await meter?.findRefusal();
        if (refusal) throw new Error(refusal);
        signal.throwIfAborted();
        return backend(call, signal);
      });
    } catch (error) {
      if (error instanceof FatalModelError) stop.abort(error);
      stop.signal.throwIfAborted();
      throw error;
    }
  }

  return {
    ask: (question) => converse(question, send),
    say: (messages) => send({ messages, tools: [], mayUseTools: false }),
    usage: ledger.usage,
    close: () => clearTimeout(deadline),
  };
}
