// Makes a tab that of a first-time visitor, or of one who has just logged in.

import type { Variant } from '../config/schema.ts';
import { type Login, restoreLogin } from './access/login.ts';
import type { BrowserWindow } from './chromium/window.ts';

export const textValues = (record: Record<string, unknown> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, String(value)]));

export function addressIn(variant: Partial<Variant>, address: string): URL {
  const url = new URL(address);
  const query = typeof variant.query === 'string' ? variant.query : textValues(variant.query);
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
  return url;
}

export async function resetVisitor(
  window: BrowserWindow,
  { origin }: URL,
  { cookies, login }: Pick<Variant, 'cookies'> & { login?: Login },
): Promise<void> {
  const { session } = window;
  const storageTypes = 'cookies,indexeddb,cache_storage';
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes });
  if (login) await restoreLogin(window, login);
  for (const [name, value] of Object.entries(textValues(cookies))) {
    await session.send('Network.setCookie', { name, value, url: origin });
  }
}
