// A clock that moves only when told to, so that both sides of a change see the same moments.
// Its animation frames are long: a chart reaches its final state in ten of them, not sixty.

const FRAME_MS = 100;
/** Browsers hold nested timers to this, which also bounds a chain of zero delays. */
const NESTED_TIMER_MS = 4;
/** A script that asks the time this often is waiting for it to pass. */
const READS_PER_MS = 2000;
const LONG_WAIT_MS = 2000;

interface Timer {
  at: number;
  wait: number;
  every?: number;
  depth: number;
  run: () => void;
}

export interface Clock {
  /** Runs the next timer that is due within `ms`, or lets that time pass. Tells if one ran. */
  step(ms: number): boolean;
  /** Milliseconds until the next timer. */
  next(): number;
  /** Milliseconds until the last timer within `ms` that is a one-off wait of seconds, or 0. */
  longWait(ms: number): number;
}

function replaceDate(now: () => number): void {
  const RealDate = Date;
  RealDate.now = now;
  window.Date = new Proxy(RealDate, {
    construct: (target, values, subclass) =>
      Reflect.construct(target, values.length > 0 ? values : [now()], subclass),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.prototype.constructor = window.Date;

  const formatter = Intl.DateTimeFormat.prototype;
  const boundFormat = Object.getOwnPropertyDescriptor(formatter, 'format')?.get;
  Object.defineProperty(formatter, 'format', {
    get(this: Intl.DateTimeFormat) {
      const format = boundFormat?.call(this);
      return (date: Date | number = now()) => format(date);
    },
  });
}

export function installClock(start: number): Clock {
  const timers = new Map<number, Timer>();
  let time = 0;
  let reads = 0;
  let depth = 0;
  let lastId = 0;

  const elapsed = (): number => time + Math.floor(reads++ / READS_PER_MS);

  function add(delay: number, run: () => void, repeats: boolean = false): number {
    const wait = Math.max(delay | 0, depth >= 5 ? NESTED_TIMER_MS : 0);
    const timer: Timer = { at: time + wait, wait, depth: depth + 1, run };
    if (repeats) timer.every = Math.max(wait, NESTED_TIMER_MS);
    timers.set(++lastId, timer);
    return lastId;
  }

  const schedule =
    (repeats: boolean) =>
    (handler: TimerHandler, delay: number = 0, ...values: unknown[]): number => {
      const run =
        typeof handler === 'function'
          ? () => handler.apply(window, values)
          : () => new Function(handler)();
      return add(delay, run, repeats);
    };
  const cancel = (id: unknown): void => void timers.delete(Number(id));

  Object.assign(window, {
    setTimeout: schedule(false),
    setInterval: schedule(true),
    requestAnimationFrame: (callback: FrameRequestCallback) =>
      add(FRAME_MS - (time % FRAME_MS), () => callback(time)),
    requestIdleCallback: (callback: IdleRequestCallback) =>
      add(1, () => {
        const end = elapsed() + 50;
        callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - elapsed()) });
      }),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
  performance.now = elapsed;
  replaceDate(() => start + elapsed());

  function earliest(): [number, Timer] | undefined {
    let first: [number, Timer] | undefined;
    for (const entry of timers) {
      if (!first || entry[1].at < first[1].at) first = entry;
    }
    return first;
  }

  return {
    next: () => (earliest()?.[1].at ?? Number.POSITIVE_INFINITY) - time,
    longWait(ms) {
      const waits = [...timers.values()].filter(
        (timer) => !timer.every && timer.wait >= LONG_WAIT_MS,
      );
      return Math.max(0, ...waits.map(({ at }) => at - time).filter((left) => left <= ms));
    },
    step(ms) {
      const [id, timer] = earliest() ?? [0, undefined];
      const wait = Math.min(ms, timer ? timer.at - time : ms);
      time += wait;
      if (wait > 0) reads = 0;
      if (!timer || timer.at > time) return false;

      if (timer.every) timer.at += timer.every;
      else timers.delete(id);
      depth = timer.depth;
      try {
        timer.run();
      } catch (error) {
        reportError(error);
      }
      return true;
    },
  };
}
