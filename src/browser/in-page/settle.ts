import type { Round } from '../facts.ts';
import { frameStates } from './frames.ts';
import { undoResizeOnlyClasses } from './resize.ts';
import { restoreReveals } from './reveal.ts';
import { allRoots, domVersion, loadsStarted, type Root } from './tree.ts';
import { realWidth } from './watch.ts';

/** Node sees requests that the page cannot, such as for a module, and gets a turn this often. */
const ROUND_MS = 1000;

const RealIntersectionObserver = IntersectionObserver;
const channel = new MessageChannel();
const prepared = new WeakSet<Root>();
let preparedAt = -1;
let reportedVersion = -1;
let framedWidth = -1;
let owesFrame = false;

/** Lets promises and messages run, as they would between two real timers. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve();
    channel.port2.postMessage(null);
  });
}

/** Resize events, observers and animation events are delivered only in a real frame. */
async function nextFrame(): Promise<void> {
  // Intersections are told in a task after the frame, and a new observer is always told one.
  await new Promise<void>((resolve) => {
    const observer = new RealIntersectionObserver(() => resolve(observer.disconnect()));
    observer.observe(document.documentElement ?? document.createElement('html'));
  });
  await nextTask();
}

function hideCaret(root: Root): void {
  const view = (root.ownerDocument ?? root).defaultView;
  if (!view || prepared.has(root)) return;
  prepared.add(root);
  const sheet = new view.CSSStyleSheet();
  sheet.insertRule('input, textarea, [contenteditable] { caret-color: transparent !important }');
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

function prepareContent(): void {
  const roots = allRoots();
  if (preparedAt === domVersion()) return;
  for (const root of roots) {
    hideCaret(root);
    for (const lazy of root.querySelectorAll('[loading="lazy" i]')) {
      lazy.setAttribute('loading', 'eager');
    }
    for (const marquee of root.querySelectorAll('marquee')) marquee.stop();
    for (const video of root.querySelectorAll('video')) {
      video.autoplay = false;
      video.pause();
      if (video.currentTime > 0) video.currentTime = 0;
    }
  }
  preparedAt = domVersion();
}

/** Takes finite animations to their end and endless ones to their start. Tells if any ended. */
export function stopAnimations(): boolean {
  let finished = false;
  for (const animation of allRoots().flatMap((root) => root.getAnimations())) {
    const end = animation.effect?.getComputedTiming().endTime;
    // One that coming into view drives is a reveal, and the element's own styles are its end.
    if (animation.timeline && 'subject' in animation.timeline) animation.cancel();
    if (animation.playState !== 'running' || typeof end !== 'number') continue;
    if (Number.isFinite(end) && animation.playbackRate !== 0) {
      animation.finish();
      finished = true;
    } else {
      animation.pause();
      animation.currentTime = 0;
    }
  }
  return finished;
}

const ONLY_DECORATES =
  /^(offset|computedOffset|easing|composite|background(Position\w*|Size)|boxShadow|filter)$/;

/** Elements whose endless animation was stopped at what is only one of its many states. */
export function endlesslyAnimated(): Set<Element | null> {
  const animations = allRoots().flatMap((root) => root.getAnimations());
  const effects = animations
    .map(({ effect }) => effect as KeyframeEffect)
    .filter((effect) => {
      if (effect.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) return false;
      const properties = effect.getKeyframes().flatMap(Object.keys);
      return !effect.pseudoElement && properties.some((name) => !ONLY_DECORATES.test(name));
    });
  return new Set(effects.map(({ target }) => target));
}

/** Moves every frame's clock, but stops at a request: a time-out must not overtake its answer. */
async function runTimers(ms: number): Promise<number> {
  const loads = loadsStarted();
  let elapsed = 0;
  for (;;) {
    const clocks = frameStates().map(({ clock }) => clock);
    const wait = Math.min(ms - elapsed, ...clocks.map((clock) => clock.next()));
    const ran = clocks.map((clock) => clock.step(wait)).includes(true);
    elapsed += wait;
    if (!ran) return elapsed;
    await nextTask();
    if (loadsStarted() !== loads || elapsed >= ROUND_MS) return elapsed;
  }
}

/** One round of settling. Node repeats it, with waits for the network between. */
export async function advance(ms: number, needsFrame: boolean): Promise<Round> {
  const resized = framedWidth !== realWidth();
  framedWidth = realWidth();

  const loads = loadsStarted();
  undoResizeOnlyClasses();
  restoreReveals();
  prepareContent();
  if (resized || needsFrame || owesFrame || domVersion() !== reportedVersion) await nextFrame();
  undoResizeOnlyClasses();
  restoreReveals();
  const framedVersion = domVersion();

  const ended = stopAnimations();
  const fontsLoading = document.fonts.status === 'loading';
  const elapsed = loadsStarted() === loads && !fontsLoading ? await runTimers(ms) : 0;
  const endedLater = stopAnimations();

  const mutated = domVersion() !== reportedVersion;
  reportedVersion = framedVersion;
  owesFrame = ended || endedLater || fontsLoading;
  return { elapsed, mutated, changed: mutated || owesFrame };
}
