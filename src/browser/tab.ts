import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import type { Variant } from '../config/schema.ts';
import { UsageError } from '../report/errors.ts';
import type { Access } from './access/access.ts';
import { type Login, restoreLogin, storageOf } from './access/login.ts';
import { type Calls, startCounting, stopCounting, takeCalls } from './calls.ts';
import type { ElementFact, PageApi, PageOptions, Style, Survey } from './facts.ts';
import { type PageLog, readStatements, type ScriptProblem, watchScripts } from './log.ts';
import type { Outside } from './outside.ts';
import { buildScene, type Scene } from './scene.ts';
import { type Traffic, watchTraffic } from './traffic.ts';

/** From here up, a scrollbar takes room as on a desktop. Phones and tablets overlay theirs. */
export const DESKTOP_FROM_PX = 1024;

// Times on the page's own clock, which costs no real time.
const LOAD_MS = 5000;
const AFTER_WAIT_MS = 1000;
const SCROLL_MS = 300;
/** Rounds after the time is up, for a page that keeps changing by itself. */
const MAX_EXTRA_ROUNDS = 8;
/** An endless feed always has another screen. */
const MAX_SCROLL_STEPS = 80;
const MAX_REDIRECTS = 5;
const CORNER = { width: 8, height: 8 };

// The same address from src/ and from dist/.
const SCRIPT = new URL('../../dist/browser/in-page.js', import.meta.url);

export interface Size {
  width: number;
  height: number;
}

export interface TabVariant extends Partial<Variant> {
  /** Without the login, but with the app's headers, proxy and mocks. */
  anonymous?: true;
}

export interface TabOptions extends Omit<PageOptions, 'storage' | 'login'> {
  variant: TabVariant;
  access?: Access;
  /** For a tab of the head: tells a backend that the change lost from one that was never there. */
  baseAccess?: Access;
  outside: Outside;
  timeoutMs: number;
}

const textValues = (record: Record<string, unknown> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, String(value)]));

const loginOf = ({ access, variant }: TabOptions): Login | undefined =>
  variant.anonymous ? undefined : access?.login;

/** One browser tab, used for page after page. Every call ends within the time limit. */
export class Tab {
  size: Size = { width: 0, height: 0 };
  private problems: ScriptProblem[] = [];
  private elements: ElementFact[] = [];
  private styles: Style[] = [];
  private route = '';
  private requestsSeen = 0;
  private drawsAll = true;
  private death?: Error;
  private readonly waiting = new Set<(error: Error) => void>();

  private constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly traffic: Traffic,
    private readonly options: TabOptions,
  ) {
    watchScripts(
      session,
      () => this.problems,
      () => traffic.requests,
    );
    // Not when the load begins: the page before may still be running then.
    session.on('Runtime.executionContextsCleared', () => {
      this.problems = [];
      this.styles = [];
    });
    const die = (reason: string): void => {
      this.death ??= new Error(reason);
      for (const reject of this.waiting) reject(this.death);
    };
    page.once('crash', () => die('the page crashed'));
    page.once('close', () => die('the browser closed'));
  }

  static async open(browser: Browser, options: TabOptions): Promise<Tab> {
    const { variant, now, selectors, access, baseAccess, outside } = options;
    const context: BrowserContext = await browser.newContext({
      viewport: null,
      locale: variant.locale ?? 'en-US',
      timezoneId: 'UTC',
      colorScheme: variant.colorScheme ?? 'light',
      hasTouch: variant.device?.touch ?? false,
      acceptDownloads: false,
    });
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const visitor = access && {
      access,
      base: baseAccess,
      outside,
      isAnonymous: !!variant.anonymous,
    };
    const tab = new Tab(page, session, await watchTraffic(session, outside, visitor), options);

    const inPage: PageOptions = { now, selectors, storage: textValues(variant.storage) };
    const login = loginOf(options);
    if (access && login) inPage.login = storageOf(login, access.origin);
    const script = await readFile(SCRIPT, 'utf8');
    const source = `((options) => {${script}})(${JSON.stringify(inPage)})`;
    await session.send('Page.addScriptToEvaluateOnNewDocument', { source });
    await Promise.all([session.send('Runtime.enable'), session.send('Log.enable')]);
    return tab;
  }

  get log(): PageLog {
    const { problems, route, traffic } = this;
    return { origin: traffic.origin(), route, problems: [...problems], requests: traffic.requests };
  }

  /** The status with which the page itself was answered. */
  get status(): number {
    const url = this.page.url().split('#')[0];
    const isPage = (request: { url: string; type: string }): boolean =>
      request.type === 'Document' && request.url === url;
    return this.traffic.requests.findLast(isPage)?.status ?? 0;
  }

  /** Opens a page as a first-time visitor, or one who has just logged in, and lets it settle. */
  async load(address: string, route: string, size: Size): Promise<Survey> {
    const url = await this.prepareVisit(address);
    await this.setSize(size);
    this.route = route;
    this.traffic.reset(url.origin);
    const { errorText } = await this.limit(this.session.send('Page.navigate', { url: url.href }));
    if (errorText) throw new Error(`the page did not load (${errorText})`);

    let survey = await this.arrive();
    const invalid = this.options.selectors.length > 0 ? await this.call('invalidSelectors') : [];
    if (invalid.length > 0) {
      const message = `"${invalid[0]}" is not a CSS selector. Correct it under mask or allow in .lookgate/config.yml.`;
      throw new UsageError('config-invalid', message);
    }
    if (survey.watchesScroll) {
      await this.scrollThrough();
      survey = await this.survey();
    }
    return survey;
  }

  /** From the next load on, answers these addresses with these texts. The tab's cache stays off. */
  async substitute(texts: Map<string, string>): Promise<void> {
    this.traffic.substitutes = texts;
    await this.limit(this.session.send('Network.setCacheDisabled', { cacheDisabled: true }));
  }

  /** Tells whether a script answered by changing the page. */
  async resize(size: Size, ms: number): Promise<boolean> {
    await this.setSize(size);
    return this.settle(ms);
  }

  survey(): Promise<Survey> {
    return this.call('survey', this.traffic.outsideConditions);
  }

  async scene(thorough: boolean = false): Promise<Scene> {
    const layout = await this.call('measure', thorough);
    await readStatements(this.log, (url) => this.source(url));
    this.styles.push(...layout.newStyles);
    this.elements = layout.elements ?? this.elements;
    return buildScene(layout, this.elements, this.styles, this.log);
  }

  /** A PNG of the viewport. Capturing beyond it would resize the page and drop its scrollbar. */
  async capture(): Promise<Buffer> {
    if (!this.drawsAll) await this.emulate(true);
    const shot = this.session.send('Page.captureScreenshot', { optimizeForSpeed: true });
    return Buffer.from((await this.limit(shot)).data, 'base64');
  }

  /** Counting slows scripts down, so it lasts only for this work. */
  async countingCalls<T>(work: () => Promise<T>): Promise<T> {
    await this.limit(startCounting(this.session));
    const result = await work();
    await this.limit(stopCounting(this.session));
    return result;
  }

  takeCalls(): Promise<Calls> {
    return this.limit(takeCalls(this.session));
  }

  get pixelRatio(): number {
    return this.options.variant.device?.pixelRatio ?? 1;
  }

  /** The text of a script or document that the page loaded, or nothing if it is gone. */
  source(url: string): Promise<string> {
    return this.limit(this.traffic.bodyOf(url).catch(() => ''));
  }

  async call<Method extends keyof PageApi>(
    method: Method,
    ...values: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    const expression = `__lookgate(${JSON.stringify(method)}, ${JSON.stringify(values)})`;
    const answer = this.session.send('Runtime.evaluate', { expression, awaitPromise: true });
    const { result, exceptionDetails } = await this.limit(answer);
    if (exceptionDetails) {
      throw new Error(exceptionDetails.exception?.description?.split('\n')[0] ?? 'script failed');
    }
    return JSON.parse(result.value);
  }

  /**
   * Moves the page's clock by `ms`, and on until nothing changes and nothing is in flight.
   * Tells whether the DOM changed.
   */
  async settle(ms: number, needsFrame: boolean = false): Promise<boolean> {
    const deadline = Date.now() + this.options.timeoutMs;
    let left = ms;
    let frame = needsFrame;
    let mutated = false;
    for (let extra = 0; extra < MAX_EXTRA_ROUNDS; ) {
      if (Date.now() > deadline) throw new Error('the page never came to rest');
      await this.limit(this.traffic.idle());
      frame ||= this.requestsSeen !== this.traffic.requests.length;
      this.requestsSeen = this.traffic.requests.length;

      const round = await this.call('advance', left, frame);
      frame = false;
      left -= round.elapsed;
      mutated ||= round.mutated;
      const quiet = !round.changed && this.requestsSeen === this.traffic.requests.length;
      if (left <= 0 && quiet) return mutated;
      if (left <= 0) extra++;
    }
    await this.limit(this.traffic.idle());
    return mutated;
  }

  async close(): Promise<void> {
    await this.page
      .context()
      .close()
      .catch(() => {});
  }

  private async prepareVisit(address: string): Promise<URL> {
    const { variant } = this.options;
    const url = new URL(address);
    const query = typeof variant.query === 'string' ? variant.query : textValues(variant.query);
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);

    // Going to another hash of the same page would not load it again.
    if (url.hash) await this.limit(this.page.goto('about:blank'));
    const storageTypes = 'cookies,indexeddb,cache_storage';
    await this.limit(
      this.session.send('Storage.clearDataForOrigin', { origin: url.origin, storageTypes }),
    );
    const login = loginOf(this.options);
    if (login) await this.limit(restoreLogin(this.page, login));
    const cookies = Object.entries(textValues(variant.cookies));
    for (const [name, value] of cookies) {
      await this.limit(this.session.send('Network.setCookie', { name, value, url: url.origin }));
    }
    return url;
  }

  /** Settles the page, or the page to which it sends the visitor. */
  private async arrive(): Promise<Survey> {
    for (let redirects = 0; ; redirects++) {
      try {
        await this.limit(this.traffic.idle());
        await this.call('loaded');
        await this.settle(LOAD_MS, true);
        // Such as a splash screen that is about to go.
        const wait = await this.call('longWait', LOAD_MS);
        if (wait > 0) await this.settle(wait + AFTER_WAIT_MS);
        return await this.survey();
      } catch (error) {
        const left = /navigated|context was destroyed|find context/i.test(String(error));
        if (!left || redirects >= MAX_REDIRECTS) throw error;
      }
    }
  }

  private async scrollThrough(): Promise<void> {
    let step = 1;
    while (await this.call('scrollStep', step <= MAX_SCROLL_STEPS ? step : 0)) {
      await this.settle(SCROLL_MS, true);
      step++;
    }
    if (step > 1) await this.settle(AFTER_WAIT_MS, true);
    if (await this.call('keepReveals')) await this.settle(0, true);
  }

  private async setSize(size: Size): Promise<void> {
    const hidden = size.width < DESKTOP_FROM_PX;
    if (this.size.width === 0 || hidden !== this.size.width < DESKTOP_FROM_PX) {
      await this.limit(this.session.send('Emulation.setScrollbarsHidden', { hidden }));
    }
    this.size = size;
    await this.emulate(false);
  }

  /** Layout needs no pixels, and drawing only a corner of them halves the cost of a resize. */
  private async emulate(drawsAll: boolean): Promise<void> {
    const metrics = this.session.send('Emulation.setDeviceMetricsOverride', {
      ...this.size,
      deviceScaleFactor: this.pixelRatio,
      mobile: false,
      dontSetVisibleSize: true,
    });
    const surface = drawsAll ? this.size : CORNER;
    const changes = drawsAll !== this.drawsAll;
    this.drawsAll = drawsAll;
    await this.limit(
      Promise.all([metrics, changes && this.session.send('Emulation.setVisibleSize', surface)]),
    );
  }

  private limit<T>(work: Promise<T>): Promise<T> {
    const { timeoutMs } = this.options;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const request = this.traffic.waitingFor();
        const cause = request ? `, waiting for ${new URL(request).pathname}` : '';
        fail(new Error(`the page did not answer within ${timeoutMs / 1000} s${cause}`));
      }, timeoutMs);
      const end = (): void => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        end();
        reject(this.death ?? error);
      };
      this.waiting.add(fail);
      work.then(resolve, fail).finally(end);
      if (this.death) fail(this.death);
    });
  }
}
