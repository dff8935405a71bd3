import { createPrivateKey } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, UsageError } from '../report/errors.ts';
import { badSetting, type Environment, readText, readWhole } from './environment.ts';

export interface Credentials {
  appId: number;
  privateKey: string;
  webhookSecret: string;
}

const savedSchema = z.object({
  version: z.literal(1),
  appId: z.int().positive(),
  privateKey: z.string().min(1),
  webhookSecret: z.string().min(1),
});

export function credentialsPath(dataDir: string): string {
  return join(dataDir, 'credentials.json');
}

/** Takes a key as Probot does: as it is, with `\n` for its line breaks, or in base64. */
function parseKey(name: string, text: string): string {
  const pem = text.includes('-----BEGIN') ? text : Buffer.from(text, 'base64').toString();
  try {
    const key = createPrivateKey(pem.replaceAll('\\n', '\n'));
    return key.export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch {
    throw badSetting(name, "holds no private key. Use the whole .pem file from the App's page.");
  }
}

function readKey(env: Environment): string | undefined {
  const text = readText(env, 'PRIVATE_KEY');
  if (text) return parseKey('PRIVATE_KEY', text);
  const path = readText(env, 'PRIVATE_KEY_PATH');
  if (!path) return undefined;
  let file: string;
  try {
    file = readFileSync(path, 'utf8');
  } catch (error) {
    // Node's message repeats the path, which may be a key put in the wrong variable.
    const { code } = error as NodeJS.ErrnoException;
    throw badSetting('PRIVATE_KEY_PATH', `cannot be read (${code}). Name the App's .pem file.`);
  }
  return parseKey('PRIVATE_KEY_PATH', file);
}

function readSaved(dataDir: string): Credentials | undefined {
  const path = credentialsPath(dataDir);
  if (!existsSync(path)) return undefined;
  try {
    const { version: _, ...credentials } = savedSchema.parse(
      JSON.parse(readFileSync(path, 'utf8')),
    );
    return credentials;
  } catch (error) {
    // A parser's message quotes the file.
    const cause = (error as NodeJS.ErrnoException).code ?? 'damaged, or from a later release';
    throw new UsageError(
      'bad-credentials',
      `${path} cannot be read (${cause}). Restore it, or set APP_ID, PRIVATE_KEY and WEBHOOK_SECRET.`,
    );
  }
}

/** From the environment, else as the registration saved them. */
export function readCredentials(env: Environment, dataDir: string): Credentials | undefined {
  const appId = readWhole(env, 'APP_ID', 1, Number.MAX_SAFE_INTEGER);
  const privateKey = readKey(env);
  const webhookSecret = readText(env, 'WEBHOOK_SECRET');
  if (appId && privateKey && webhookSecret) return { appId, privateKey, webhookSecret };

  const given = { APP_ID: appId, PRIVATE_KEY: privateKey, WEBHOOK_SECRET: webhookSecret };
  const missing = Object.entries(given).flatMap(([name, value]) => (value ? [] : [name]));
  if (missing.length === 3) return readSaved(dataDir);
  throw badSetting(
    missing.join(' and '),
    'must be set too. Set all of APP_ID, PRIVATE_KEY (or PRIVATE_KEY_PATH) and WEBHOOK_SECRET, or none to register a new App.',
  );
}

export async function saveCredentials(dataDir: string, credentials: Credentials): Promise<void> {
  const path = credentialsPath(dataDir);
  const text = `${JSON.stringify({ version: 1, ...credentials }, null, 2)}\n`;
  try {
    await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
    await rename(`${path}.new`, path);
  } catch (error) {
    throw new Error(`The App's credentials could not be saved: ${messageOf(error)}`);
  }
}
