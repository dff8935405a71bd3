import type { Browser } from 'playwright-core';
import { messageOf } from '../report/errors.ts';
import type { Access } from './access/access.ts';
import { launchBrowser } from './launch.ts';
import { Tab, type TabOptions, type TabVariant } from './tab.ts';

export interface TabPool {
  /** Lends a tab. One whose page failed is closed, since it may be hung. */
  use<T>(side: string, variant: TabVariant, work: (tab: Tab) => Promise<T>): Promise<T>;
  browserVersion(): Promise<string>;
  close(): Promise<void>;
}

export interface PoolOptions extends Omit<TabOptions, 'variant' | 'access' | 'baseAccess'> {
  access?: { head?: Access; base?: Access };
  /** The debugging address of the user's own browser, whose login the tabs then have. */
  cdp?: string;
}

/** Keeps tabs between pages, because a warm tab loads a page in half the time. */
export function createTabPool(options: PoolOptions): TabPool {
  const { head, base } = options.access ?? {};
  // At any other hour, a token that was just issued may look expired or not yet valid.
  const logins = [head, base].flatMap((access) => access?.login?.at ?? []);
  const now = logins.length > 0 ? Math.max(...logins) : options.now;
  const idle = new Map<string, Tab[]>();
  let launched: Promise<Browser> | undefined;

  async function launch(): Promise<Browser> {
    try {
      const browser = await launchBrowser();
      browser.once('disconnected', () => {
        launched = undefined;
        idle.clear();
      });
      return browser;
    } catch (error) {
      const cause = messageOf(error).split('\n')[0];
      const message = `the browser did not start (${cause}). Run lookgate doctor for the remedy`;
      throw new Error(message, { cause: error });
    }
  }

  return {
    async use(side, variant, work) {
      const key = JSON.stringify([side, variant]);
      launched ??= launch();
      const browser = await launched;
      const access = side === 'base' ? { access: base } : { access: head, baseAccess: base };
      const tab =
        idle.get(key)?.pop() ?? (await Tab.open(browser, { ...options, now, variant, ...access }));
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
      launched ??= launch();
      return (await launched).version();
    },
    async close() {
      const browser = await launched?.catch(() => undefined);
      await browser?.close();
    },
  };
}
