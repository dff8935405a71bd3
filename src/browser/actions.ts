// What a visitor does to a page, as plain data, and doing it.

import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { firstLineOf } from '../report/errors.ts';
import type { ElementApi } from './action-facts.ts';
import { quote } from './naming.ts';
import { hasLeft } from './settler.ts';
import type { Tab } from './tab.ts';
import { ActionFailure, askAbout, describeTarget, find, isTarget, type Target } from './targets.ts';

export { ActionFailure, describeTarget, type Target } from './targets.ts';

// Times on the page's own clock.
const LIMIT_MS = 5000;
const RETRY_MS = 500;
const AFTER_ACTION_MS = 1000;
/** Real time between two tries, for what no request announces, such as a socket's message. */
const PAUSE_MS = 20;

export type Action =
  | ({ type: 'click' | 'hover' } & Target)
  | ({ type: 'fill' | 'select'; value: string } & Target)
  | ({ type: 'press'; key: string } & Target)
  | ({ type: 'scroll'; x?: number; y?: number } & Target)
  | ({ type: 'wait'; timeout?: number } & Target)
  | { type: 'navigate'; url: string }
  | ({ type: 'eval'; script: string } & Target);

/** The way from a page that has just loaded to one of its states. */
export interface Way {
  actions: Action[];
  /** Nothing that writes is sent, and the page cannot leave. */
  holdsWrites?: boolean;
}

type Aim = ReturnType<ElementApi['aim']>;

/** To follow "after", as in `a click on “Menu”`. */
export function describeAction(action: Action): string {
  if (action.type === 'navigate') return `going to ${action.url}`;
  if (action.type === 'eval') return `running ${quote(action.script.replace(/\s+/g, ' '))}`;
  const target = isTarget(action) ? describeTarget(action) : undefined;
  switch (action.type) {
    case 'click':
      return `a click on ${target}`;
    case 'hover':
      return `hovering over ${target}`;
    case 'fill':
      return `filling in ${target}`;
    case 'select':
      return `choosing ${quote(action.value)} in ${target}`;
    case 'press':
      return target ? `pressing ${action.key} in ${target}` : `pressing ${action.key}`;
    case 'scroll':
      return target ? `scrolling at ${target}` : 'scrolling';
    case 'wait':
      return target ? `waiting for ${target}` : 'waiting';
  }
}

/** Moves the page's clock between tries, so that waiting in vain costs little real time. */
export async function retrying<T>(
  tab: Tab,
  attempt: () => Promise<T>,
  isDone: (result: T) => boolean,
  timeoutMs: number = LIMIT_MS,
): Promise<T> {
  let result = await attempt();
  for (let left = timeoutMs; left > 0 && !isDone(result); left -= RETRY_MS) {
    await pause(PAUSE_MS);
    await tab.act(async () => {}, Math.min(left, RETRY_MS));
    result = await attempt();
  }
  return result;
}

/** Indexes into the elements of the tab's next scene, in document order. */
export async function locate(tab: Tab, target: Target): Promise<number[]> {
  return askAbout(tab, await find(tab, target), 'indexes');
}

/** Runs a function's body in the page. `element` and `el` are the target's foremost match. */
export async function evaluate(tab: Tab, functionBody: string, target?: Target): Promise<unknown> {
  await tab.call('resume');
  if (target && isTarget(target)) await askAbout(tab, await find(tab, target), 'choose');
  const element = target && isTarget(target) ? '__lookgateChosen' : 'null';
  const code = `(async (element, el = element) => {{\n${functionBody}\n}})(${element})`;
  let hasEnded = false;
  const running = tab.run(code).finally(() => {
    hasEnded = true;
  });
  // The script may wait for a timer, which runs only when the clock is moved.
  const waitForEnd = async (): Promise<boolean> => {
    await Promise.race([running.catch(() => {}), pause(PAUSE_MS * 10)]);
    return hasEnded;
  };
  if (!(await retrying(tab, waitForEnd, Boolean))) {
    throw new ActionFailure(`the script did not end within ${LIMIT_MS / 1000} s`);
  }
  const { value, thrown } = await running;
  if (thrown !== undefined) throw new ActionFailure(`the script threw ${thrown}`);
  return value;
}

/** Waits until a visitor could use the target, and scrolls to it as they would. */
async function reach(
  tab: Tab,
  target: Target & { timeout?: number },
  needs: Parameters<ElementApi['aim']>[1],
): Promise<{ locator: Locator; x: number; y: number }> {
  const matches = await find(tab, target);
  const attempt = async (): Promise<Aim> => {
    await tab.resume();
    return askAbout(tab, matches, 'aim', needs);
  };
  const aim = await retrying(tab, attempt, (found) => !('obstacle' in found), target.timeout);
  if ('match' in aim) return { ...aim, locator: matches.nth(aim.match) };
  await tab.limit(tab.pointer.lift());
  throw new ActionFailure(`${describeTarget(target)} ${aim.obstacle}`);
}

async function asFailure(work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    const reason = firstLineOf(error);
    if (/closed|crashed/.test(reason)) throw error;
    throw new ActionFailure(reason.replace(/^\w+\.\w+: (Error: )?/, ''));
  }
}

async function choose(tab: Tab, action: Target & { value: string }): Promise<() => Promise<void>> {
  const { locator } = await reach(tab, action, 'enabled');
  const hasOption = (): Promise<boolean> => askAbout(tab, locator, 'hasOption', action.value);
  if (!(await retrying(tab, hasOption, Boolean))) {
    throw new ActionFailure(`${describeTarget(action)} has no option ${quote(action.value)}`);
  }
  return () => asFailure(locator.selectOption(action.value, { force: true }));
}

/** Waits until the action can be done, and returns the deed itself. */
async function prepare(tab: Tab, action: Action): Promise<() => Promise<unknown>> {
  switch (action.type) {
    case 'click':
    case 'hover': {
      const point = await reach(tab, action, action.type);
      return () => tab.pointer.moveTo(point, action.type === 'click');
    }
    case 'fill': {
      const { locator } = await reach(tab, action, 'editable');
      return () => asFailure(locator.fill(action.value, { force: true }));
    }
    case 'select':
      return choose(tab, action);
    case 'press': {
      if (isTarget(action)) await tab.limit((await reach(tab, action, 'enabled')).locator.focus());
      const { keyboard } = await tab.limit(tab.window.page());
      return () => asFailure(keyboard.press(action.key));
    }
    case 'scroll': {
      const { x, y } = action;
      if (!isTarget(action)) return () => tab.call('scrollPage', x, y);
      const { locator } = await reach(tab, action, 'visible');
      return () => askAbout(tab, locator, 'scroll', { x, y });
    }
    case 'wait':
      if (isTarget(action)) await reach(tab, action, 'rendered');
      else await tab.act(async () => {}, action.timeout ?? 0);
      return async () => {};
    case 'navigate':
      return () => asFailure(tab.goOn(action.url));
    case 'eval':
      await tab.call('beginAction');
      await evaluate(tab, action.script, action).catch((error) => {
        if (!hasLeft(error)) throw error;
      });
      return async () => {};
  }
}

/** Throws ActionFailure where a visitor could not do it. The page has settled afterwards. */
export async function perform(tab: Tab, action: Action): Promise<void> {
  await tab.act(await prepare(tab, action), AFTER_ACTION_MS);
}

/** Clicks what a selector of `selectorOf` names, if that is safe and can be done at once. */
export async function tryClick(tab: Tab, selector: string, isMeasured: boolean): Promise<boolean> {
  if (tab.pointer.isLifted) await tab.resume();
  const aim = await tab.call('aimUnasked', selector);
  if ('obstacle' in aim) {
    await tab.limit(tab.pointer.lift());
    return false;
  }
  await tab.act(() => tab.pointer.moveTo(aim, true), AFTER_ACTION_MS, isMeasured);
  return true;
}

export async function follow(tab: Tab, { actions, holdsWrites }: Way): Promise<void> {
  if (holdsWrites) await tab.holdWrites(true);
  for (const action of actions) await perform(tab, action);
}
