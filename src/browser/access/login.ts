// The state of a browser that is logged in, and how a tab gets it.

import type { BrowserContext } from 'playwright-core';
import type { BrowserWindow } from '../chromium/window.ts';
import type { PageOptions } from '../facts.ts';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

export interface Login {
  state: StorageState;
  /** The sessionStorage of the app's origin. */
  session: Record<string, string>;
  /** When it was made or read. A page's clock must not be earlier, or hours later. */
  at: number;
}

/** What the in-page script restores. */
export function storageOf({ state, session }: Login, origin: string): PageOptions['login'] {
  const entries = state.origins.find((stored) => stored.origin === origin)?.localStorage ?? [];
  const local = Object.fromEntries(entries.map(({ name, value }) => [name, value]));
  return { origin, local, session };
}

export const hasDatabases = ({ origins }: StorageState): boolean =>
  origins.some((stored) => ((stored as { indexedDB?: unknown[] }).indexedDB ?? []).length > 0);

export async function restoreLogin(window: BrowserWindow, { state }: Login): Promise<void> {
  const page = await window.page();
  if (!hasDatabases(state)) return page.context().addCookies(state.cookies);
  // Slower, since it opens a page of its own. The page before must let go of its databases.
  await page.goto('about:blank');
  await page.context().setStorageState(state);
}
