// What a step's outcome says in its trace entry.

import { count, shorten } from '../../output/plain.ts';
import type { Outcome, Trace } from '../../report/schema.ts';

const MAX_PHRASE_CHARACTERS = 200;

export function phrase(text: string): string {
  return shorten(text.replace(/\s+/g, ' ').trim(), MAX_PHRASE_CHARACTERS);
}

export function describeAnswer(answer: Outcome['answer'] = {}): string[] {
  return Object.entries(answer).map(([key, value]) => phrase(`${key}: ${JSON.stringify(value)}`));
}

function outputsOf({ findings, coverage, answer }: Outcome): string[] {
  const checked = coverage.filter(({ kind, state }) => kind !== 'step' && state === 'checked');
  const tallies = [...new Set(checked.map(({ kind }) => kind))].map(
    (kind) => `${count(checked.filter((entry) => entry.kind === kind).length, kind)} checked`,
  );
  const fresh = findings.filter(({ status }) => status === 'new');
  return [...describeAnswer(answer), ...tallies, count(fresh.length, 'finding')];
}

function stateOf(id: string, outcome: Outcome): Pick<Trace, 'state' | 'reason'> {
  const { findings, coverage, halts, held } = outcome;
  const own = coverage.find(({ kind, subject }) => kind === 'step' && subject === id);
  const failure = own?.state === 'failed' ? own : coverage.find(({ state }) => state === 'failed');
  if (failure) {
    const reason = failure === own ? own.reason : `${failure.subject}: ${failure.reason}`;
    return { state: 'failed', reason };
  }
  if (halts) return { state: 'failed', reason: phrase(findings[0]?.message ?? 'it did not pass') };
  if (held) return { state: 'held', reason: held };
  const isIdle = findings.length === 0 && coverage.every(({ state }) => state === 'skipped');
  return own && isIdle ? { state: 'skipped', reason: own.reason } : { state: 'done' };
}

export function traceOf(id: string, outcome: Outcome): Omit<Trace, 'step' | 'ms'> {
  const { answer, usage } = outcome;
  const ending = stateOf(id, outcome);
  const outputs = ending.state === 'skipped' ? [] : outputsOf(outcome);
  return { ...ending, outputs, ...(answer && { answer }), ...usage };
}
