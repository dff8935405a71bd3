import { indexLines } from '../lines.ts';
import type { Rule } from '../rule-schema.ts';
import { findSecrets, SECRET_RULE } from '../secrets.ts';
import type { Hit } from './hit.ts';

/** Put together here, so that no scanner takes this file for a leak. */
const MADE_UP_TOKEN = `ghp_${'k3Zq'.repeat(9)}`;

/** The one rule whose matcher is code. */
export const secretRule: Rule = {
  id: SECRET_RULE,
  severity: 'error',
  paths: ['**'],
  why: 'Whoever can read the repository or its history can use the secret.',
  message: 'A secret is written into the file',
  advice: 'Revoke it, as it stays in the history, and read the new one from the environment',
  examples: {
    bad: [`const token = '${MADE_UP_TOKEN}';`],
    good: ['const token = process.env.GITHUB_TOKEN;'],
  },
  own: false,
};

export function isSecretRule({ id, own }: Rule): boolean {
  return id === SECRET_RULE && !own;
}

export async function findSecretHits(rule: Rule, path: string, text: string): Promise<Hit[]> {
  const secrets = await findSecrets(path, text);
  if (secrets.length === 0) return [];
  const { startOf } = indexLines(text);
  return secrets.map(({ line, endLine, kind, fingerprint }) => ({
    rule,
    start: startOf(line),
    end: startOf(endLine + 1) - 1,
    scope: '',
    secret: { kind, fingerprint },
  }));
}
