// Finds the proposals that hold together, with few runs of the gate.

import type { Change } from '../change/change.ts';
import { groupBy } from '../report/lists.ts';
import { type Candidate, editFiles, editsOf, sizeOf } from './candidates.ts';
import type { Refusal } from './judge.ts';
import type { Proof, Prover } from './prover.ts';

export interface Trial {
  change: Change;
  prove: Prover;
  onRefused(candidate: Candidate, refusal: Refusal): void;
}

function canCombine({ change }: Trial, candidates: Candidate[]): Promise<boolean> {
  return editFiles(change, editsOf(candidates)).then(
    () => true,
    () => false,
  );
}

async function describeConflict(trial: Trial, one: Candidate, kept: Candidate[]): Promise<string> {
  const fits = await Promise.all(kept.map((other) => canCombine(trial, [one, other])));
  const ids = kept.filter((_, index) => !fits[index]).map(({ finding }) => finding.id);
  return `It conflicts with the fix of ${ids.join(', ') || 'other findings'}: both change the same words`;
}

/** Each finding's best candidate, as far as they can be made together. */
async function nextBatch(
  trial: Trial,
  kept: Candidate[],
  waiting: Candidate[],
): Promise<Candidate[]> {
  const best = waiting.filter(
    (one) => one === waiting.find(({ finding }) => finding === one.finding),
  );
  const batch: Candidate[] = [];
  for (const candidate of best) {
    if (await canCombine(trial, [...kept, ...batch, candidate])) batch.push(candidate);
  }
  return batch;
}

/**
 * Adds to a proof what it can of the candidates, of which each finding's stand best first. They
 * are tried together, and in ever smaller numbers where that fails.
 */
export async function extend(
  trial: Trial,
  start: Proof | undefined,
  candidates: Candidate[],
): Promise<Proof | undefined> {
  let proof = start;
  let waiting = candidates;
  let limit = Infinity;
  function drop(candidate: Candidate, refusal: Refusal): void {
    trial.onRefused(candidate, refusal);
    waiting = waiting.filter((other) => other !== candidate);
    limit = Infinity;
  }

  for (;;) {
    const { candidates: kept = [], ended = [] } = proof ?? {};
    waiting = waiting.filter(({ finding }) => !ended.includes(finding.id));
    const [first] = waiting;
    if (!first) return proof;
    if (!(await canCombine(trial, [...kept, first]))) {
      drop(first, { reason: await describeConflict(trial, first, kept) });
      continue;
    }
    const batch = (await nextBatch(trial, kept, waiting)).slice(0, limit);
    const result = await trial.prove([...kept, ...batch]);
    if ('tree' in result) {
      proof = result;
      waiting = waiting.filter((candidate) => !batch.includes(candidate));
      continue;
    }
    const culprit = batch[1] ? batch.find(({ finding }) => finding === result.culprit) : first;
    if (culprit) drop(culprit, result);
    else limit = Math.ceil(batch.length / 2);
  }
}

/** By the file that each finding's best candidate edits. */
function groupByFile(candidates: Candidate[]): Candidate[][] {
  const pathOf = ({ finding }: Candidate): string | undefined =>
    candidates.find((best) => best.finding === finding)?.proposal.edits[0]?.path;
  return groupBy(candidates, pathOf).map(([, group]) => group);
}

/** Fixes may fail alone and pass together, as when `fix.verify` objects to each of their defects. */
async function rescue(
  trial: Trial,
  proof: Proof | undefined,
  candidates: Candidate[],
): Promise<Proof | undefined> {
  const { candidates: kept = [], ended = [] } = proof ?? {};
  const waiting = candidates.filter(({ finding }) => !ended.includes(finding.id));
  const batch = await nextBatch(trial, kept, waiting);
  if (batch.length === 0) return proof;
  const result = await trial.prove([...kept, ...batch]);
  return 'tree' in result ? result : proof;
}

/** Proves each file's fixes side by side, then joins them from the smallest up. */
export async function settle(
  trial: Trial,
  start: Proof | undefined,
  candidates: Candidate[],
  onGain: (proof: Proof) => Promise<unknown>,
): Promise<Proof | undefined> {
  const refused = new Map<Candidate, Refusal>();
  const onRefused: Trial['onRefused'] = (candidate, refusal) => {
    refused.set(candidate, refusal);
    trial.onRefused(candidate, refusal);
  };
  const groups = await Promise.all(
    groupByFile(candidates).map(async (group) => {
      const alone = await extend({ ...trial, onRefused }, start, group);
      const gained = alone?.candidates.filter((candidate) => group.includes(candidate)) ?? [];
      const spares = group.filter((one) => !gained.includes(one) && !refused.has(one));
      return { gained, spares, size: sizeOf(editsOf(gained)) };
    }),
  );
  let proof = start;
  for (const { gained, spares } of groups.toSorted((a, b) => a.size - b.size)) {
    // The prover remembers a tree, so the first group is not run again.
    proof = await extend(trial, proof, gained);
    proof = await extend(trial, proof, spares);
    if (proof && gained.length > 0) await onGain(proof);
  }
  const blameless = candidates.filter((one) => refused.has(one) && !refused.get(one)?.culprit);
  return groups.length > 1 ? rescue(trial, proof, blameless) : proof;
}
