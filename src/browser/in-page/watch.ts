// Learns what the page's scripts respond to, by wrapping the functions through which they ask.

/** One window's record. The top window reads and sets those of its frames too. */
export interface Watch {
  /** True while Lookgate scrolls and measures: the page is to notice nothing of that. */
  quiet: boolean;
  /** Scroll events arrive late, so after the first measurement none is let through. */
  measured: boolean;
  mediaQueries: Set<string>;
  widthReaders: Set<string>;
  watchesScroll: boolean;
  /** It listens for the resizing of the window or of an element. */
  watchesSize: boolean;
  /** While loading, it asked how an element is laid out. */
  readsLayout: boolean;
  /** Counts calls of fetch and XMLHttpRequest. */
  requests: number;
  shadowRoots: number;
  /** Hosts of closed shadow roots, canvases that cannot be read back, and a page with a worker. */
  sealed: WeakSet<object>;
  /** What listens for clicks. */
  clickable: WeakSet<object>;
}

const MAX_STACKS = 200;
const OFFSETS = ['offsetWidth', 'offsetHeight', 'offsetLeft', 'offsetTop', 'offsetParent'];

/** A page may have a variable of this name. */
export const realCss = CSS;
export const realMatchMedia = window.matchMedia.bind(window);
const widthGetter = Object.getOwnPropertyDescriptor(window, 'innerWidth')?.get;
export const realWidth = (): number => widthGetter?.call(window);

function beforeCall(target: object, name: string, observe: (...values: unknown[]) => void): void {
  const original = Reflect.get(target, name) as (...values: unknown[]) => unknown;
  const wrapped = new Proxy(original, {
    apply(callee, self, values) {
      observe.apply(self, values);
      return Reflect.apply(callee, self, values);
    },
  });
  Reflect.set(target, name, wrapped);
}

function beforeRead(target: object, name: string, observe: (self: unknown) => void): void {
  const original = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, {
    ...original,
    get() {
      observe(this);
      return original?.get?.call(this);
    },
  });
}

/** Lookgate's own script has no address. */
const callers = (): string[] => new Error().stack?.match(/https?:\/\/\S+?(?=:\d+:\d+)/g) ?? [];

function watchWidthReads(watch: Watch): void {
  let stacks = 0;
  const note = (): void => {
    if (watch.quiet || stacks++ > MAX_STACKS) return;
    for (const address of callers()) watch.widthReaders.add(address);
  };
  beforeRead(window, 'innerWidth', note);
  beforeRead(window, 'outerWidth', note);
  beforeRead(Element.prototype, 'clientWidth', (element) => {
    if (element === document.documentElement || element === document.body) note();
  });
  beforeCall(window, 'matchMedia', (query) => {
    watch.mediaQueries.add(String(query));
    if (String(query).includes('width')) note();
  });
}

function watchLayoutReads(watch: Watch): void {
  const note = (): void => {
    if (!watch.measured) watch.readsLayout ||= callers().length > 0;
  };
  for (const name of OFFSETS) beforeRead(HTMLElement.prototype, name, note);
  for (const name of ['clientWidth', 'clientHeight', 'scrollWidth', 'scrollHeight']) {
    beforeRead(Element.prototype, name, note);
  }
  for (const name of ['getBoundingClientRect', 'getClientRects', 'checkVisibility']) {
    beforeCall(Element.prototype, name, note);
  }
  beforeRead(VisualViewport.prototype, 'width', note);
  beforeCall(window, 'getComputedStyle', note);
}

function watchScrolling(watch: Watch): void {
  const muffle = (event: Event): void => {
    if (watch.measured) event.stopImmediatePropagation();
  };
  addEventListener('scroll', muffle, true);
  addEventListener('scrollend', muffle, true);

  beforeCall(EventTarget.prototype, 'addEventListener', (type) => {
    if (type === 'scroll') watch.watchesScroll = true;
  });
  window.IntersectionObserver = new Proxy(IntersectionObserver, {
    construct(target, [callback, options], subclass) {
      watch.watchesScroll = true;
      const muffled: IntersectionObserverCallback = (entries, observer) => {
        if (!watch.quiet) callback.call(observer, entries, observer);
      };
      return Reflect.construct(target, [muffled, options], subclass);
    },
  });
}

function watchClicks(watch: Watch): void {
  beforeCall(EventTarget.prototype, 'addEventListener', function (this: unknown, type) {
    if (type === 'click' && this instanceof Element) watch.clickable.add(this);
  });
}

function watchSizing(watch: Watch): void {
  const note = (): void => {
    watch.watchesSize ||= !watch.quiet;
  };
  beforeCall(EventTarget.prototype, 'addEventListener', (type) => type === 'resize' && note());
  beforeCall(ResizeObserver.prototype, 'observe', note);
}

function watchSealing({ sealed }: Watch): void {
  beforeCall(Element.prototype, 'attachShadow', function (this: Element, options) {
    if ((options as ShadowRootInit | undefined)?.mode === 'closed') sealed.add(this);
  });
  beforeCall(HTMLCanvasElement.prototype, 'getContext', function (this: Element, kind) {
    if (kind !== '2d') sealed.add(this);
  });
  beforeCall(HTMLCanvasElement.prototype, 'transferControlToOffscreen', function (this: Element) {
    sealed.add(this);
  });
  // Nobody counts a worker's calls, and it answers in its own time.
  for (const name of ['Worker', 'SharedWorker'] as const) {
    const watched = new Proxy(window[name], {
      construct(target, values, subclass) {
        sealed.add(document.documentElement);
        return Reflect.construct(target, values, subclass);
      },
    });
    Reflect.set(window, name, watched);
  }
}

export function installWatch(): Watch {
  const watch: Watch = {
    quiet: false,
    measured: false,
    mediaQueries: new Set(),
    widthReaders: new Set(),
    watchesScroll: false,
    watchesSize: false,
    readsLayout: false,
    requests: 0,
    shadowRoots: 0,
    sealed: new WeakSet(),
    clickable: new WeakSet(),
  };
  watchWidthReads(watch);
  watchLayoutReads(watch);
  watchScrolling(watch);
  watchSizing(watch);
  watchClicks(watch);
  watchSealing(watch);
  beforeCall(window, 'fetch', () => watch.requests++);
  beforeCall(XMLHttpRequest.prototype, 'send', () => watch.requests++);
  beforeCall(Element.prototype, 'attachShadow', () => watch.shadowRoots++);
  return watch;
}
