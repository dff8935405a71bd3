import { hash } from 'node:crypto';

/** A short hash, for names, keys and comparisons. */
export const digest = (content: string | Buffer): string => hash('sha256', content).slice(0, 16);

/** Hashes a rule with what identifies the defect. Never pass a line, a port or a measurement. */
export function findingId(rule: string, ...identity: string[]): string {
  return digest(JSON.stringify([rule, ...identity])).slice(0, 8);
}
