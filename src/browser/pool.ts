import type { Login } from './access/login.ts';
import type { Access } from './access/types.ts';
import type { Lease } from './lease.ts';
import { copyLogin } from './own/login.ts';
import { Tab } from './tab.ts';
import type { TabOptions, TabVariant } from './tab-options.ts';
import { leaseBrowser } from './warm.ts';

export interface TabPool {
  /** Lends a tab. One whose page failed is closed, since it may be hung. */
  use<T>(side: string, variant: TabVariant, work: (tab: Tab) => Promise<T>): Promise<T>;
  browserVersion(): Promise<string>;
  close(): Promise<void>;
}

export interface PoolOptions
  extends Omit<TabOptions, 'variant' | 'access' | 'baseAccess' | 'loginFor'> {
  access?: { head?: Access; base?: Access };
  /** The debugging address of the user's own browser, whose login the tabs then have. */
  cdp?: string;
}

/** Read anew in every run, and kept in memory alone. */
function loginsOf(cdp: string): (origin: string) => Promise<Login> {
  const logins = new Map<string, Promise<Login>>();
  return (origin) => {
    const login = logins.get(origin) ?? copyLogin(cdp, origin);
    logins.set(origin, login);
    return login;
  };
}

/** Keeps tabs between pages, because a warm tab loads a page in half the time. */
export function createTabPool(options: PoolOptions): TabPool {
  const { head, base } = options.access ?? {};
  // At any other hour, a token that was just issued may look expired or not yet valid.
  const logins = [head, base].flatMap((access) => access?.login?.at ?? []);
  if (options.cdp) logins.push(Date.now());
  const loginFor = options.cdp ? loginsOf(options.cdp) : undefined;
  const now = logins.length > 0 ? Math.max(...logins) : options.now;
  const idle = new Map<string, Tab[]>();
  let leased: Promise<Lease> | undefined;
  let isClosed = false;

  /** After a crash, the next page gets a new browser. */
  async function lease(): Promise<Lease> {
    // Work that outlives a failed run would start a browser that nobody closes.
    if (isClosed) throw new Error('the run has ended');
    leased ??= leaseBrowser();
    const tried = leased;
    const current = await tried;
    if (current.browser.connection.isOpen || isClosed) return current;
    if (leased === tried) {
      idle.clear();
      leased = leaseBrowser();
    }
    return leased;
  }

  return {
    async use(side, variant, work) {
      const key = JSON.stringify([side, variant]);
      const browser = await lease();
      const access = side === 'base' ? { access: base } : { access: head, baseAccess: base };
      const tab =
        idle.get(key)?.pop() ??
        (await Tab.open(browser, { ...options, now, variant, loginFor, ...access }));
      try {
        const result = await work(tab);
        idle.set(key, [...(idle.get(key) ?? []), tab]);
        return result;
      } catch (error) {
        await tab.close();
        throw error;
      }
    },
    async browserVersion() {
      return (await lease()).browser.version;
    },
    async close() {
      isClosed = true;
      const current = await leased?.catch(() => undefined);
      await current?.release();
    },
  };
}
