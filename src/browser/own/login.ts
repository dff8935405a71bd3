// Copies one site's login out of the user's own browser, which is only ever read.

import { setTimeout as sleep } from 'node:timers/promises';
import { isLoopback } from '../access/addresses.ts';
import type { Login, StorageState } from '../access/login.ts';
import { type Connection, withConnection } from './connection.ts';

/** A tab that is frozen, or held in the debugger, does not answer. */
const TAB_MS = 2000;

type Cookie = StorageState['cookies'][number];
type Entries = [string, string][];

/** Generous, so that an API on a sibling host gets its cookies too. */
function siteOf(domain: string): string {
  return isLoopback(domain) ? 'localhost' : domain.split('.').slice(-2).join('.');
}

async function readCookies(browser: Connection, { hostname }: URL): Promise<Cookie[]> {
  const { cookies } = await browser.send<{ cookies: Cookie[] }>('Storage.getCookies');
  const own = cookies
    .filter(({ domain, partitionKey }: Cookie & { partitionKey?: unknown }) => {
      return !partitionKey && siteOf(domain) === siteOf(hostname);
    })
    .map(({ name, value, domain, path, expires, httpOnly, secure, sameSite = 'Lax' }) => {
      return { name, value, domain, path, expires, httpOnly, secure, sameSite };
    });
  // An app that we serve on 127.0.0.1 is the one that its developer knows as localhost.
  const aliased = own.filter(({ domain }) => isLoopback(domain) && domain !== hostname);
  return [...aliased.map((cookie) => ({ ...cookie, domain: hostname })), ...own];
}

async function attach(browser: Connection, targetId: string): Promise<string> {
  const request = { targetId, flatten: true };
  return (await browser.send<{ sessionId: string }>('Target.attachToTarget', request)).sessionId;
}

async function readStorage(
  browser: Connection,
  session: string,
  storageId: { securityOrigin: string; isLocalStorage: boolean },
): Promise<Entries> {
  const method = 'DOMStorage.getDOMStorageItems';
  return (await browser.send<{ entries: Entries }>(method, { storageId }, session)).entries;
}

/** In an empty page that asks the site for nothing, and that ends with the connection. */
async function readLocalStorage(browser: Connection, origin: string): Promise<Entries> {
  const blank = { url: 'about:blank', hidden: true, background: true };
  const { targetId } = await browser.send<{ targetId: string }>('Target.createTarget', blank);
  try {
    const session = await attach(browser, targetId);
    const send = (method: string, params?: object): Promise<unknown> =>
      browser.send(method, params, session);
    browser.on<{ requestId: string }>('Fetch.requestPaused', ({ requestId }) => {
      const responseHeaders = [{ name: 'content-type', value: 'text/html' }];
      const answer = { requestId, responseCode: 200, responseHeaders, body: btoa('<html>') };
      send('Fetch.fulfillRequest', answer).catch(() => {});
    });
    await send('Network.enable');
    await send('Network.setBypassServiceWorker', { bypass: true });
    await send('Fetch.enable');
    await send('Page.enable');
    const arrived = new Promise((resolve) => browser.on('Page.frameNavigated', resolve));
    await send('Page.navigate', { url: origin });
    await arrived;
    return await readStorage(browser, session, { securityOrigin: origin, isLocalStorage: true });
  } finally {
    await browser.send('Target.closeTarget', { targetId });
  }
}

/** Only an open tab has one. */
async function readSessionStorage(browser: Connection, origin: string): Promise<Entries> {
  type Targets = { targetInfos: { targetId: string; type: string; url: string }[] };
  const { targetInfos } = await browser.send<Targets>('Target.getTargets');
  const tab = targetInfos.find(({ type, url }) => type === 'page' && url.startsWith(`${origin}/`));
  if (!tab) return [];
  const storageId = { securityOrigin: origin, isLocalStorage: false };
  const reading = attach(browser, tab.targetId).then((id) => readStorage(browser, id, storageId));
  return Promise.race([reading.catch(() => []), sleep(TAB_MS, [], { ref: false })]);
}

export function copyLogin(address: string, origin: string): Promise<Login> {
  return withConnection(address, async (browser) => {
    const cookies = await readCookies(browser, new URL(origin));
    const session = Object.fromEntries(await readSessionStorage(browser, origin));
    const entries = await readLocalStorage(browser, origin);
    const localStorage = entries.map(([name, value]) => ({ name, value }));
    return { state: { cookies, origins: [{ origin, localStorage }] }, session, at: Date.now() };
  });
}
