// A blank page in a context of its own. Playwright is attached only once it is asked for, since
// it doubles the protocol's traffic.

import { EventEmitter } from 'node:events';
import type { Browser, Page } from 'playwright-core';
import { CLOSED, type Message, type Session } from './connection.ts';
import { connectDriver } from './driver.ts';
import type { Chromium } from './process.ts';

export interface WindowOptions {
  locale: string;
  colorScheme: 'light' | 'dark';
  hasTouch: boolean;
}

/** Where a desktop Chrome differs from the headless shell. */
const FONTS: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  linux: { fixed: 'Monospace', cursive: 'Comic Sans MS' },
  win32: { fixed: 'Consolas', cursive: 'Comic Sans MS' },
  darwin: {
    standard: 'Times',
    serif: 'Times',
    sansSerif: 'Helvetica',
    fixed: 'Courier',
    cursive: 'Apple Chancery',
    fantasy: 'Papyrus',
  },
};

function emulate(session: Session, options: WindowOptions): Promise<unknown> {
  const { locale, colorScheme, hasTouch } = options;
  const features = Object.entries({
    'prefers-color-scheme': colorScheme,
    'prefers-reduced-motion': 'no-preference',
    'prefers-contrast': 'no-preference',
    'forced-colors': 'none',
  }).map(([name, value]) => ({ name, value }));
  return Promise.all([
    session.send('Page.enable'),
    session.send('Page.setFontFamilies', { fontFamilies: FONTS[process.platform] ?? {} }),
    session.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    session.send('Emulation.setUserAgentOverride', { userAgent: '', acceptLanguage: locale }),
    session.send('Emulation.setLocaleOverride', { locale }),
    session.send('Emulation.setTimezoneOverride', { timezoneId: 'UTC' }),
    session.send('Emulation.setEmulatedMedia', { features }),
    hasTouch && session.send('Emulation.setTouchEmulationEnabled', { enabled: true }),
  ]);
}

interface Ids {
  browserContextId: string;
  /** Also that of its main frame. */
  targetId: string;
  sessionId: string;
}

export class BrowserWindow extends EventEmitter<{ gone: [reason: string] }> {
  url = 'about:blank';
  readonly session: Session;
  private driver?: Promise<Browser>;
  private ownPage?: Promise<Page>;
  private isDriven = false;

  private constructor(
    private readonly browser: Chromium,
    private readonly ids: Ids,
  ) {
    super();
    this.session = browser.connection.sessionOf(ids.sessionId);
    this.followAddress();
    this.watchForEnd();
    this.session.on('Page.javascriptDialogOpening', ({ type }) => {
      // Playwright answers in the same way, and fails if it comes second.
      if (this.isDriven) return;
      const accept = type === 'beforeunload';
      this.session.send('Page.handleJavaScriptDialog', { accept }).catch(() => {});
    });
  }

  static async open(browser: Chromium, options: WindowOptions): Promise<BrowserWindow> {
    const { root } = browser.connection;
    const { browserContextId } = await root.send('Target.createBrowserContext');
    const [{ targetId }] = await Promise.all([
      root.send('Target.createTarget', { url: 'about:blank', browserContextId }),
      root.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId }),
    ]);
    const { sessionId } = await root.send('Target.attachToTarget', { targetId, flatten: true });
    const window = new BrowserWindow(browser, { browserContextId, targetId, sessionId });
    await Promise.all([emulate(window.session, options), window.localiseWorkers(options.locale)]);
    return window;
  }

  /** For Playwright's selectors, keyboard and stored logins. */
  page(): Promise<Page> {
    this.ownPage ??= this.attachDriver();
    return this.ownPage;
  }

  /** Resolves once the page that was there has gone. */
  async blank(): Promise<void> {
    await this.session.send('Page.navigate', { url: 'about:blank' });
    await this.session.send('Runtime.evaluate', { expression: '0' });
  }

  async close(): Promise<void> {
    const { browserContextId } = this.ids;
    // It may have gone with its browser.
    await Promise.allSettled([
      this.browser.connection.root.send('Target.disposeBrowserContext', { browserContextId }),
      this.driver?.then((driver) => driver.close()),
    ]);
  }

  private async attachDriver(): Promise<Page> {
    this.driver = connectDriver(this.browser, { browserContextId: this.ids.browserContextId });
    const pages = (await this.driver).contexts().flatMap((context) => context.pages());
    this.isDriven = true;
    // The page may have opened others.
    for (const page of pages) {
      const session = await page.context().newCDPSession(page);
      const { targetInfo } = await session.send('Target.getTargetInfo');
      await session.detach();
      if (targetInfo.targetId === this.ids.targetId) return page;
    }
    throw new Error(CLOSED);
  }

  /** A worker does not take its page's language, so it is held until it has been told. */
  private localiseWorkers(acceptLanguage: string): Promise<unknown> {
    const { connection } = this.browser;
    this.session.on('Target.attachedToTarget', ({ sessionId }) => {
      const params = { userAgent: '', acceptLanguage };
      connection.post({ sessionId, method: 'Emulation.setUserAgentOverride', params }, () => {});
      connection.post({ sessionId, method: 'Runtime.runIfWaitingForDebugger' }, () => {});
    });
    const attaching = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };
    return this.session.send('Target.setAutoAttach', attaching);
  }

  private followAddress(): void {
    const { session, ids } = this;
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === ids.targetId) this.url = frame.url + (frame.urlFragment ?? '');
    });
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId === ids.targetId) this.url = url;
    });
  }

  private watchForEnd(): void {
    const { session, ids } = this;
    const { connection } = this.browser;
    const end = (): void => {
      connection.off('event', hear).off('closed', end);
      this.emit('gone', CLOSED);
    };
    const hear = ({ method, params }: Message): void => {
      if (method === 'Target.detachedFromTarget' && params?.sessionId === ids.sessionId) end();
    };
    connection.on('event', hear).on('closed', end);
    session.on('Inspector.targetCrashed', () => void this.emit('gone', 'the page crashed'));
  }
}
