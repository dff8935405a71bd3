// While Lookgate tries a page's controls unasked, nothing that they do may change anything
// elsewhere. A held request is never answered, so the page has no failure to show or to log.

const READS = /^(GET|HEAD|OPTIONS)$/i;
const HOLDS = Symbol.for('lookgate.holds');

export function holdWrites(on: boolean): void {
  Reflect.set(window, HOLDS, on);
}

export function isHolding(): boolean {
  // Another origin's window shows no prototype.
  const isOwn = top !== null && Object.getPrototypeOf(top) !== null;
  return isOwn && Reflect.get(top as Window, HOLDS) === true;
}

function guard(
  target: object | undefined,
  name: string,
  instead: () => unknown = () => undefined,
  writes: (self: object, values: unknown[]) => boolean = () => true,
): void {
  if (!target) return;
  const wrapped = new Proxy(Reflect.get(target, name) as () => unknown, {
    apply: (callee, self, values) =>
      writes(self, values) && isHolding() ? instead() : Reflect.apply(callee, self, values),
  });
  Reflect.set(target, name, wrapped);
}

function guardRequests(): void {
  const fetchWrites = (_: object, values: unknown[]): boolean => {
    const [request, init] = values as (RequestInit | undefined)[];
    return !READS.test(init?.method ?? request?.method ?? 'GET');
  };
  guard(window, 'fetch', () => new Promise(() => {}), fetchWrites);

  const methods = new WeakMap<object, string>();
  guard(XMLHttpRequest.prototype, 'open', undefined, (request, [method]) => {
    methods.set(request, String(method));
    return false;
  });
  guard(XMLHttpRequest.prototype, 'send', undefined, (request) => {
    return !READS.test(methods.get(request) ?? 'GET');
  });
  guard(Navigator.prototype, 'sendBeacon', () => true);
  guard(WebSocket.prototype, 'send');
  guard(window.RTCDataChannel?.prototype, 'send');
  // A worker has sockets of its own.
  guard(Worker.prototype, 'postMessage');
  guard(window.ServiceWorker?.prototype, 'postMessage');
}

function guardLeaving(): void {
  guard(window, 'open', () => ({ focus() {}, close() {}, location: {} }));
  for (const name of ['back', 'forward', 'go']) guard(History.prototype, name);
  guard(HTMLFormElement.prototype, 'submit');
  const opensWindow = (step: object): boolean =>
    step instanceof HTMLAnchorElement && !/^(_self)?$/.test(step.target);
  guard(HTMLElement.prototype, 'click', undefined, opensWindow);

  const stop = (event: Event): void => {
    if (!isHolding()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('submit', stop, true);
  addEventListener('click', (event) => event.composedPath().some(opensWindow) && stop(event), true);
}

export function installHold(): void {
  guardRequests();
  guardLeaving();
}
