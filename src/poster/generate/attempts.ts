import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Message, Reply } from '../../model/backend.ts';
import type { Model } from '../../model/client.ts';
import { withoutReasoning } from '../../model/json.ts';
import type { OnProgress } from '../../report/schema.ts';
import type { Checked, Craft } from './craft.ts';
import { faultsOf, feedbackOn } from './feedback.ts';

export const MAX_ATTEMPTS = 3;

export interface Attempt extends Checked {
  name: string;
  folder: string;
  /** Empty if it passed. */
  faults: string[];
  isFallback: boolean;
}

export interface Commission {
  brief: string;
  craft: Craft;
  model: Model;
  /** Each attempt is kept in a folder inside this one. */
  folder: string;
  onProgress?: OnProgress;
}

type Answer = Pick<Reply, 'text' | 'ending'>;

function findUnusable(text: string, ending: Reply['ending']): string | undefined {
  if (ending === 'refused') return 'The model refused to answer.';
  if (ending === 'cut-off') return 'The answer was cut off at model.maxOutputTokens. Be shorter.';
  if (text.startsWith('```')) return 'The answer is in a code fence. Give the bare file.';
  return undefined;
}

async function judge(answer: Answer, name: string, commission: Commission): Promise<Attempt> {
  const folder = join(commission.folder, name);
  await mkdir(folder);
  await writeFile(join(folder, 'answer.txt'), answer.text);
  const text = withoutReasoning(answer.text);
  const unusable = findUnusable(text, answer.ending);
  const checked = unusable ? { problems: [unusable] } : await commission.craft.check(text, folder);
  const faults = faultsOf(checked);
  if (faults.length > 0) await writeFile(join(folder, 'feedback.txt'), `${feedbackOn(checked)}\n`);
  return { ...checked, name, folder, faults, isFallback: name === 'fallback' };
}

/** Yields each attempt until one passes, and after the last the fallback. */
export async function* makeAttempts(commission: Commission): AsyncGenerator<Attempt> {
  const { brief, craft, model, onProgress } = commission;
  const messages: Message[] = [
    { role: 'system', content: craft.instructions },
    { role: 'user', content: brief },
  ];
  for (let number = 1; number <= MAX_ATTEMPTS; number += 1) {
    const step = `Attempt ${number} of ${MAX_ATTEMPTS}`;
    onProgress?.({ step, done: 0, total: 1 });
    const reply = await model.say(messages);
    const attempt = await judge(reply, `attempt-${number}`, commission);
    onProgress?.({ step, done: 1, total: 1 });
    yield attempt;
    if (attempt.faults.length === 0) return;
    messages.push(
      // Some endpoints refuse an empty turn.
      { role: 'assistant', content: reply.text || '(nothing)' },
      { role: 'user', content: feedbackOn(attempt) },
    );
  }
  yield judge({ text: craft.fallback(), ending: 'complete' }, 'fallback', commission);
}
