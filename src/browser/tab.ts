import { readFile } from 'node:fs/promises';
import type { CDPSession, Page } from 'playwright-core';
import type { Variant } from '../config/schema.ts';
import { UsageError } from '../report/errors.ts';
import type { Access } from './access/access.ts';
import { type Login, storageOf } from './access/login.ts';
import { type Calls, startCounting, stopCounting, takeCalls } from './calls.ts';
import type { ElementFact, PageOptions, Style, Survey } from './facts.ts';
import { addressIn, resetVisitor, textValues } from './first-visit.ts';
import { type PageLog, readStatements, type ScriptProblem, watchScripts } from './log.ts';
import type { Outside } from './outside.ts';
import { maskLogin, withoutSecrets } from './own/secrets.ts';
import type { PageApi } from './page-api.ts';
import { Pointer } from './pointer.ts';
import { buildScene, type Scene } from './scene.ts';
import { Screen, type Size } from './screen.ts';
import { createLimit, type Limit } from './time-limit.ts';
import { type Traffic, watchTraffic } from './traffic.ts';
import type { Lease } from './warm.ts';

export { DESKTOP_FROM_PX, type Size } from './screen.ts';

// Times on the page's own clock, which costs no real time.
const LOAD_MS = 5000;
const AFTER_WAIT_MS = 1000;
const SCROLL_MS = 300;
/** Rounds after the time is up, for a page that keeps changing by itself. */
const MAX_EXTRA_ROUNDS = 8;
/** An endless feed always has another screen. */
const MAX_SCROLL_STEPS = 80;
const MAX_REDIRECTS = 5;

// The same address from src/ and from dist/.
const SCRIPT = new URL('../../dist/browser/in-page.js', import.meta.url);

export interface TabVariant extends Partial<Variant> {
  /** Without the login, but with the app's headers, proxy and mocks. */
  anonymous?: true;
  /** At every width, as on a phone. */
  hidesScrollbars?: boolean;
}

export interface TabOptions extends Omit<PageOptions, 'storage' | 'login'> {
  variant: TabVariant;
  access?: Access;
  /** For a tab of the head: tells a backend that the change lost from one that was never there. */
  baseAccess?: Access;
  /** The login of the user's own browser, which takes the place of the app's. */
  loginFor?(origin: string): Promise<Login>;
  outside: Outside;
  timeoutMs: number;
}

const loginOf = ({ access, variant }: TabOptions): Login | undefined =>
  variant.anonymous ? undefined : access?.login;

/** One browser tab, used for page after page. Every call ends within the time limit. */
export class Tab {
  readonly limit: Limit;
  readonly pointer: Pointer;
  private readonly screen: Screen;
  private problems: ScriptProblem[] = [];
  private elements: ElementFact[] = [];
  private styles: Style[] = [];
  private route = '';
  private requestsSeen = 0;
  private documents = 0;
  private script?: string;
  private borrowed?: Login;

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
    private readonly traffic: Traffic,
    private readonly options: TabOptions,
  ) {
    this.limit = createLimit(page, traffic, options.timeoutMs);
    this.pointer = new Pointer(session);
    const { device, hidesScrollbars } = options.variant;
    this.screen = new Screen(session, device?.pixelRatio ?? 1, hidesScrollbars);
    watchScripts(
      session,
      () => this.problems,
      () => traffic.requests,
    );
    // Not when the load begins: the page before may still be running then.
    session.on('Runtime.executionContextsCleared', () => {
      this.problems = [];
      this.styles = [];
      this.documents++;
    });
  }

  static async open(browser: Lease, options: TabOptions): Promise<Tab> {
    const { variant, access, baseAccess, outside } = options;
    const page = await browser.newPage({
      viewport: null,
      locale: variant.locale ?? 'en-US',
      timezoneId: 'UTC',
      colorScheme: variant.colorScheme ?? 'light',
      hasTouch: variant.device?.touch ?? false,
      acceptDownloads: false,
    });
    const session = await page.context().newCDPSession(page);
    const visitor = access && {
      access,
      base: baseAccess,
      outside,
      isAnonymous: !!variant.anonymous,
    };
    const tab = new Tab(page, session, await watchTraffic(session, outside, visitor), options);

    const login = loginOf(options);
    await tab.installScript(access && login && storageOf(login, access.origin));
    await Promise.all([session.send('Runtime.enable'), session.send('Log.enable')]);
    return tab;
  }

  get size(): Size {
    return this.screen.size;
  }

  get log(): PageLog {
    const { problems, route, traffic } = this;
    const { requests } = traffic;
    const log = { origin: traffic.origin(), route, problems: [...problems], requests };
    return this.borrowed ? withoutSecrets(log, this.borrowed) : log;
  }

  /** Hides the login of the user's own browser in what the page says. */
  mask(text: string): string {
    return this.borrowed ? maskLogin(text, this.borrowed) : text;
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
    const { variant } = this.options;
    const url = addressIn(variant, address);
    await this.limit(this.pointer.forget());
    // Going to another hash of the same page would not load it again. A page that is held may
    // still write as it goes.
    if (url.hash || this.traffic.holdsWrites) await this.limit(this.page.goto('about:blank'));
    this.traffic.holdsWrites = false;
    await this.borrowLogin(url.origin);
    const visitor = { cookies: variant.cookies, login: this.borrowed ?? loginOf(this.options) };
    await this.limit(resetVisitor(this.page, this.session, url, visitor));
    await this.limit(this.screen.setSize(size));
    this.route = route;
    this.traffic.reset(url.origin);
    await this.navigate(url);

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

  /** Goes on to another address, as the same visitor. For use within `act`. */
  goOn(address: string): Promise<void> {
    return this.navigate(new URL(address, this.page.url()));
  }

  /** Until the next load, nothing that writes is sent, and the page can neither leave nor open windows. */
  async holdWrites(on: boolean): Promise<void> {
    this.traffic.holdsWrites = on;
    await this.call('holdWrites', on);
  }

  /** Does something as a visitor, and lets the page settle, or the page to which that leads. */
  async act(deed: () => Promise<unknown>, ms: number): Promise<void> {
    const { documents } = this;
    try {
      await this.resume();
      await this.call('beginAction');
      await this.limit(deed());
      await this.settle(ms, true);
    } catch (error) {
      if (!this.hasLeft(error)) throw error;
    }
    if (documents !== this.documents) {
      await this.limit(this.pointer.forget());
      await this.arrive();
    }
    await this.call('endAction');
    await this.limit(this.pointer.lift());
  }

  /** Puts the page and the mouse back where the last action left them. */
  async resume(): Promise<void> {
    await this.call('resume');
    await this.limit(this.pointer.putBack());
  }

  /** Whether an error only says that the page has gone to another address. */
  hasLeft(error: unknown): boolean {
    return /navigated|context was destroyed|find context/i.test(String(error));
  }

  /** From the next load on, answers these addresses with these texts. The tab's cache stays off. */
  async substitute(texts: Map<string, string>): Promise<void> {
    this.traffic.substitutes = texts;
    await this.limit(this.session.send('Network.setCacheDisabled', { cacheDisabled: true }));
  }

  /** Tells whether a script answered by changing the page. */
  async resize(size: Size, ms: number): Promise<boolean> {
    await this.limit(this.screen.setSize(size));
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
    const scene = buildScene(layout, this.elements, this.styles, this.log);
    // As in the log, where a broken image's request is found by its address.
    for (const { image } of scene.boxes) if (image?.broken) image.url = this.mask(image.url);
    return scene;
  }

  /** A PNG of the viewport. Capturing beyond it would resize the page and drop its scrollbar. */
  capture(): Promise<Buffer> {
    return this.limit(this.screen.capture());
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
    return this.screen.pixelRatio;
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
    const { value, thrown } = await this.run(expression);
    if (thrown !== undefined) throw new Error(thrown);
    return JSON.parse(value as string);
  }

  async run(expression: string): Promise<{ value?: unknown; thrown?: string }> {
    const request = { expression, awaitPromise: true, returnByValue: true };
    const answer = this.session.send('Runtime.evaluate', request);
    const { result, exceptionDetails } = await this.limit(answer);
    if (!exceptionDetails) return { value: result.value };
    const { description, value } = exceptionDetails.exception ?? {};
    return { thrown: description?.split('\n')[0] ?? String(value ?? 'script failed') };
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

  private async installScript(login: PageOptions['login']): Promise<void> {
    const { session, script: identifier } = this;
    const { now, selectors, variant } = this.options;
    const inPage: PageOptions = { now, selectors, storage: textValues(variant.storage), login };
    const source = `((options) => {${await readFile(SCRIPT, 'utf8')}})(${JSON.stringify(inPage)})`;
    if (identifier) await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier });
    const added = await session.send('Page.addScriptToEvaluateOnNewDocument', { source });
    this.script = added.identifier;
  }

  private async borrowLogin(origin: string): Promise<void> {
    const login = this.options.variant.anonymous
      ? undefined
      : await this.options.loginFor?.(origin);
    if (!login || login === this.borrowed) return;
    this.borrowed = login;
    this.traffic.holdsLogout = true;
    await this.limit(this.installScript(storageOf(login, origin)));
  }

  private async navigate({ href }: URL): Promise<void> {
    const { errorText } = await this.limit(this.session.send('Page.navigate', { url: href }));
    if (errorText) throw new Error(`the page did not load (${errorText})`);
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
        if (!this.hasLeft(error) || redirects >= MAX_REDIRECTS) throw error;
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
}
