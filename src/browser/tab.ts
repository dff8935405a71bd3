import { UsageError } from '../report/errors.ts';
import { type Login, storageOf } from './access/login.ts';
import { type Calls, startCounting, stopCounting, takeCalls } from './calls.ts';
import type { Session } from './chromium/connection.ts';
import type { BrowserWindow } from './chromium/window.ts';
import type { ElementFact, Style, Survey } from './facts.ts';
import { addressIn, resetVisitor } from './first-visit.ts';
import type { Lease } from './lease.ts';
import { type PageLog, readStatements, type ScriptProblem, watchScripts } from './log.ts';
import { maskLogin, withoutSecrets } from './own/secrets.ts';
import type { PageApi } from './page-api.ts';
import { type Evaluated, PageScript } from './page-script.ts';
import { Pointer } from './pointer.ts';
import { buildScene, type Scene } from './scene.ts';
import { Screen, type Size } from './screen.ts';
import { hasLeft, Settler } from './settler.ts';
import type { TabOptions } from './tab-options.ts';
import { createLimit, type Limit } from './time-limit.ts';
import { type Traffic, watchTraffic } from './traffic.ts';

export { DESKTOP_FROM_PX, type Size } from './screen.ts';

const loginOf = ({ access, variant }: TabOptions): Login | undefined =>
  variant.anonymous ? undefined : access?.login;

/** One browser tab, used for page after page. Every call ends within the time limit. */
export class Tab {
  readonly limit: Limit;
  readonly pointer: Pointer;
  private readonly session: Session;
  private readonly screen: Screen;
  private readonly script: PageScript;
  private readonly settler: Settler;
  private problems: ScriptProblem[] = [];
  private elements: ElementFact[] = [];
  private styles: Style[] = [];
  private route = '';
  /** Counts the documents that the tab has shown, to tell whether an action left the page. */
  private documents = 0;
  /** The login of the user's own browser. */
  private borrowed?: Login;

  private constructor(
    readonly window: BrowserWindow,
    private readonly traffic: Traffic,
    private readonly options: TabOptions,
  ) {
    const { session } = window;
    this.session = session;
    this.limit = createLimit(window, traffic, options.timeoutMs);
    this.script = new PageScript(session, this.limit, options);
    this.settler = new Settler(this.script, traffic, this.limit, options.timeoutMs);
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
    const window = await browser.newWindow({
      locale: variant.locale ?? 'en-US',
      colorScheme: variant.colorScheme ?? 'light',
      hasTouch: variant.device?.touch ?? false,
    });
    const { session } = window;
    const visitor = access && {
      access,
      base: baseAccess,
      outside,
      isAnonymous: !!variant.anonymous,
    };
    const tab = new Tab(window, await watchTraffic(session, outside, visitor), options);

    const login = loginOf(options);
    await tab.script.install(access && login && storageOf(login, access.origin));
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
    const url = this.window.url.split('#')[0];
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
    if (url.hash || this.traffic.holdsWrites) await this.limit(this.window.blank());
    this.traffic.holdsWrites = false;
    await this.borrowLogin(url.origin);
    const visitor = { cookies: variant.cookies, login: this.borrowed ?? loginOf(this.options) };
    await this.limit(resetVisitor(this.window, url, visitor));
    await this.limit(this.screen.setSize(size));
    this.route = route;
    this.traffic.reset(url.origin);
    await this.navigate(url);

    let survey = await this.settler.arrive();
    const invalid = this.options.selectors.length > 0 ? await this.call('invalidSelectors') : [];
    if (invalid.length > 0) {
      const message = `"${invalid[0]}" is not a CSS selector. Correct it under mask or allow in .lookgate/config.yml.`;
      throw new UsageError('bad-config', message);
    }
    if (survey.watchesScroll) {
      await this.settler.scrollThrough();
      // What a script measures on scrolling, it measures again when it needs to.
      survey = { ...(await this.survey()), readsLayout: survey.readsLayout };
    }
    return survey;
  }

  /** Goes on to another address, as the same visitor. For use within `act`. */
  goOn(address: string): Promise<void> {
    return this.navigate(new URL(address, this.window.url));
  }

  /** Until the next load, nothing that writes is sent, and the page can neither leave nor open windows. */
  async holdWrites(on: boolean): Promise<void> {
    this.traffic.holdsWrites = on;
    await this.call('holdWrites', on);
  }

  /**
   * Does something as a visitor, and lets the page settle, or the page to which that leads.
   * Making it fit to be measured costs as much again.
   */
  async act(deed: () => Promise<unknown>, ms: number, isMeasured: boolean = true): Promise<void> {
    const { documents } = this;
    try {
      if (this.pointer.isLifted) await this.resume();
      await this.call('beginAction');
      await this.limit(deed());
      await this.settle(ms, true);
    } catch (error) {
      if (!hasLeft(error)) throw error;
    }
    if (documents !== this.documents) {
      await this.limit(this.pointer.forget());
      await this.settler.arrive();
    }
    await this.call('endAction');
    if (isMeasured) await this.limit(this.pointer.lift());
  }

  /** Puts the page and the mouse back where the last action left them. */
  async resume(): Promise<void> {
    await this.call('resume');
    await this.limit(this.pointer.putBack());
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
    return this.settler.survey();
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

  call<Method extends keyof PageApi>(
    method: Method,
    ...values: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    return this.script.call(method, ...values);
  }

  run(expression: string): Promise<Evaluated> {
    return this.script.run(expression);
  }

  /** Moves the page's clock by `ms`, and on until it is at rest. Tells whether the DOM changed. */
  settle(ms: number, needsFrame: boolean = false): Promise<boolean> {
    return this.settler.settle(ms, needsFrame);
  }

  close(): Promise<void> {
    return this.window.close();
  }

  private async borrowLogin(origin: string): Promise<void> {
    const login = this.options.variant.anonymous
      ? undefined
      : await this.options.loginFor?.(origin);
    if (!login || login === this.borrowed) return;
    this.borrowed = login;
    this.traffic.holdsLogout = true;
    await this.limit(this.script.install(storageOf(login, origin)));
  }

  private async navigate({ href }: URL): Promise<void> {
    const { errorText } = await this.limit(this.session.send('Page.navigate', { url: href }));
    if (errorText) throw new Error(`the page did not load (${errorText})`);
  }
}
