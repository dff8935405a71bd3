import { hash } from 'node:crypto';

/** Hashes a rule with what identifies the defect. Never pass a line, a port or a measurement. */
export function findingId(rule: string, ...identity: string[]): string {
  const text = JSON.stringify([rule, ...identity]);
  return hash('sha256', text).slice(0, 8);
}
