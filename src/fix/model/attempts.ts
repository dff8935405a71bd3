// One finding's turn with the model.

import { isDeepStrictEqual } from 'node:util';
import type { ModelConfig } from '../../config/model.ts';
import type { Message, Reply } from '../../model/backend.ts';
import type { Model } from '../../model/client.ts';
import type { FixOutcome, Proposal } from '../../report/schema.ts';
import { makeSafe } from '../../review/model/remarks.ts';
import { readAnswer } from './answer.ts';
import { toEdits } from './edits.ts';
import { type Case, describeCase, FIX_INSTRUCTIONS } from './prompt.ts';

export const MAX_MODEL_ATTEMPTS = 3;

export interface Turn extends Omit<Case, 'refused'> {
  outcome: FixOutcome;
  /** As a data address. */
  picture?: string;
}

type Reading = { proposal: Proposal; problem?: string } | { declined: string };

function attemptsOf({ refused }: FixOutcome): FixOutcome['refused'] {
  return refused.filter(({ by }) => by === 'model');
}

/** Keeps what is known of why the finding is unfixed, and adds why the model is no help. */
export function close(outcome: FixOutcome, why: string): void {
  const known = outcome.reason?.replace(/(?<![.!?…])$/, '.');
  outcome.isOpen = false;
  outcome.reason = known ? `${known} ${why}` : why;
}

export function closeIfSpent(outcome: FixOutcome): void {
  const attempts = attemptsOf(outcome);
  if (attempts.length < MAX_MODEL_ATTEMPTS) return;
  outcome.isOpen = false;
  outcome.reason = `The model's ${MAX_MODEL_ATTEMPTS} proposals were refused. The last: ${attempts.at(-1)?.reason}`;
}

async function messagesFor(turn: Turn): Promise<Message[]> {
  const text = await describeCase({ ...turn, refused: turn.outcome.refused });
  const system: Message = { role: 'system', content: FIX_INSTRUCTIONS };
  if (!turn.picture) return [system, { role: 'user', content: text }];
  const picture = { type: 'image_url', image_url: { url: turn.picture } } as const;
  return [system, { role: 'user', content: [{ type: 'text', text }, picture] }];
}

async function readReply(reply: Reply, turn: Turn, settings: ModelConfig): Promise<Reading> {
  const answer = readAnswer(reply);
  if ('problem' in answer) {
    return { proposal: { by: 'model', summary: 'No edits', edits: [] }, ...answer };
  }
  const words = await makeSafe(answer.value.summary, settings);
  if (answer.value.edits.length === 0) return { declined: words };

  const summary = words || `Fix ${turn.finding.rule}`;
  const edits = toEdits(answer.value.edits, turn.sources, turn.finding);
  if ('problem' in edits) return { proposal: { by: 'model', summary, edits: [] }, ...edits };
  const proposal: Proposal = { by: 'model', summary, edits: edits.value };
  const same = turn.outcome.refused.find((it) => isDeepStrictEqual(it.edits, proposal.edits));
  return { proposal, problem: same?.reason };
}

/** An answer that is not worth a proof goes back at once, which spares a round. Throws if the model fails. */
export async function seekProposal(turn: Turn, model: Model, settings: ModelConfig): Promise<void> {
  const { outcome } = turn;
  while (outcome.isOpen) {
    const reading = await readReply(await model.say(await messagesFor(turn)), turn, settings);
    if ('declined' in reading) {
      close(outcome, `The model offered no fix. ${reading.declined}`.trim());
    } else if (reading.problem) {
      const reason = await makeSafe(reading.problem, settings);
      outcome.refused.push({ ...reading.proposal, reason });
      closeIfSpent(outcome);
    } else {
      outcome.untried = reading.proposal;
      outcome.isOpen = false;
    }
  }
}
