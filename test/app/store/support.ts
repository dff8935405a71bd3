import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { onTestFinished, vi } from 'vitest';
import { readSettings, type Settings } from '../../../src/app/settings.ts';
import { openStore } from '../../../src/app/store/open.ts';
import type { Store } from '../../../src/app/store/store.ts';
import { startServer } from '../../support/server.ts';

export const log = pino({ level: 'silent' });

export function newCredentials(): NonNullable<Settings['credentials']> {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const text = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
  return { appId: 1, privateKey: text, webhookSecret: 'secret' };
}

export const credentials = newCredentials();

export function folderOf(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'test-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const reportOf = (text: string): string => folderOf({ 'report.html': text });

/** A store behind a server, which answers 418 to what the store leaves alone. */
export async function hostStore(
  changes: Partial<Settings> = {},
  publicPath: string = '',
): Promise<{ store: Store; settings: Settings }> {
  const origin = await startServer(async (request, response) => {
    if (!(await store.serve(request, response))) response.writeHead(418).end();
  });
  const settings = {
    ...readSettings({ LOOKGATE_DATA_DIR: folderOf() }),
    credentials,
    publicUrl: origin + publicPath,
    ...changes,
  };
  const store = await openStore(settings, log);
  return { store, settings };
}

export function moveClock(ms: number): void {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => void vi.useRealTimers());
}

export const textAt = async (url: string | URL = ''): Promise<string> => (await fetch(url)).text();
export const statusAt = async (url: string | URL = ''): Promise<number> =>
  (await fetch(url)).status;
