// Runs the config's `setup` steps.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import type { SetupStep } from '../../config/setup.ts';
import { messageOf } from '../../report/errors.ts';
import { hasDatabases, type Login } from './login.ts';
import { findTarget, type Purpose } from './targets.ts';
import type { Visit } from './visit.ts';

const POLL_MS = 100;
/** How long a form may stay after its last request is answered. */
const LEAVE_MS = 5000;
const SHOWN_CHARACTERS = 300;
const HIDDEN = '***';
const CHECK_THE_LOGIN = 'Check the user and password in setup, and that a step submits the form';

type Action = Exclude<keyof SetupStep, 'value'>;

interface Step {
  action: Action;
  target: string;
  value: string;
  /** As the config has it, so with the names of variables and not their values. */
  name: string;
}

export interface Setup {
  steps: Step[];
  /** What is typed or comes from a variable. */
  secrets: string[];
}

export function planSetup(written: SetupStep[], expand: (text: string) => string): Setup {
  const secrets: string[] = [];
  const steps = written.map(({ value = '', ...rest }, index): Step => {
    const [action, target] = Object.entries(rest)[0] as [Action, string];
    const typed = expand(String(value));
    const variables = `${target} ${value}`.match(/(?<!\$)\$(\{\w+\}|[A-Z_]\w*)/g) ?? [];
    secrets.push(...variables.filter((name) => !/LOOKGATE_|PORT\b/.test(name)).map(expand));
    if (action === 'fill') secrets.push(typed);
    const name = `setup step ${index + 1} (${action}: ${target})`;
    return { action, target: expand(target), value: typed, name };
  });
  if (steps[0]?.action !== 'goto') {
    steps.unshift({ action: 'goto', target: '/', value: '', name: 'opening / for setup' });
  }
  const longestFirst = secrets.filter(Boolean).sort((one, other) => other.length - one.length);
  return { steps, secrets: longestFirst };
}

async function poll<T>(ms: number, look: () => Promise<T>): Promise<T | undefined> {
  for (const deadline = Date.now() + ms; ; await sleep(POLL_MS)) {
    const found = await look().catch(() => undefined);
    if (found || Date.now() > deadline) return found;
  }
}

async function locate(
  { page, visitor }: Visit,
  target: string,
  purpose: Purpose,
): Promise<Locator> {
  const found = await poll(visitor.access.timeoutMs, () => findTarget(page, target, purpose));
  if (!found) throw new Error('nothing visible has that selector, label or text');
  return found;
}

function isAt(page: Page, route: string): boolean {
  const { pathname, hash } = new URL(page.url());
  const wanted = new URL(route, page.url());
  const isUnder = (path: string, start: string): boolean =>
    start === '/' ? path === start : `${path}/`.startsWith(start.replace(/\/?$/, '/'));
  return isUnder(pathname, wanted.pathname) && hash.startsWith(wanted.hash);
}

async function perform({ action, target, value }: Step, visit: Visit): Promise<unknown> {
  const { page, visitor } = visit;
  const { origin, timeoutMs } = visitor.access;
  switch (action) {
    case 'goto': {
      const status = (await page.goto(new URL(target, origin).href))?.status() ?? 0;
      if (status === 404 || status >= 500) throw new Error(`it answers with HTTP ${status}`);
      return;
    }
    case 'fill':
      return (await locate(visit, target, action)).fill(value);
    case 'select':
      return (await locate(visit, target, action)).selectOption(value);
    case 'click':
      return (await locate(visit, target, action)).click();
    case 'press':
      return page.keyboard.press(target);
    case 'wait':
      if (!target.startsWith('/')) return locate(visit, target, action);
      if (await poll(timeoutMs, async () => isAt(page, target))) return;
      throw new Error('the browser never came to that route');
  }
}

function hide(text: string, secrets: string[]): string {
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]);
  return forms.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** Where the browser is, what it shows, and the last call that failed. */
async function describePage({ page, traffic, visitor }: Visit, secrets: string[]): Promise<string> {
  const short = (address: string): string =>
    hide(address.replace(/\?.*/, '').replace(visitor.access.origin, ''), secrets);
  const body = page.locator('body').innerText({ timeout: 1000 });
  const text = hide(await body.catch(() => ''), secrets).replace(/\s+/g, ' ');
  const shows = text.trim() ? `"${text.trim().slice(0, SHOWN_CHARACTERS)}"` : 'no text';
  const failed = traffic.requests.findLast(
    ({ type, status = 0, failure }) =>
      /XHR|Fetch|Document/.test(type) && failure !== 'analytics' && (failure || status >= 400),
  );
  const place = `The page at ${short(page.url())} shows ${shows}`;
  if (!failed) return place;
  const result = failed.status && !failed.failure ? `HTTP ${failed.status}` : 'no answer';
  const remedy = failed.failure === 'absent' ? ', as there is no backend: set proxy or mocks' : '';
  return `${place}. ${failed.method} ${short(failed.url)} got ${result}${remedy}`;
}

const asksForPassword = async (page: Page): Promise<boolean> =>
  (await page.locator('input[type=password]').filter({ visible: true }).count()) > 0;

/** Throws an error that names the step, what the page showed, and what to do. */
export async function runSetup({ steps, secrets }: Setup, visit: Visit): Promise<Login> {
  const { page, visitor } = visit;
  const { origin, timeoutMs } = visitor.access;
  const failure = async (cause: string, remedy: string): Promise<Error> =>
    new Error(`${cause}. ${await describePage(visit, secrets)}. ${remedy}`);

  const stillAsks = (): Promise<boolean> => asksForPassword(page).catch(() => false);
  let typesPassword = false;
  for (const step of steps) {
    if (step.action !== 'goto' && step.action !== 'wait') visitor.isAnonymous = false;
    try {
      await perform(step, visit);
    } catch (error) {
      const cause = hide(messageOf(error), secrets).split('\n')[0] ?? '';
      const plain = cause.replace(/^\w+\.\w+: (Error: )?|\.$/g, '');
      const isRefused = step.action === 'wait' && typesPassword && (await stillAsks());
      const remedy = isRefused ? CHECK_THE_LOGIN : 'Correct the step in the config';
      const isDown = plain.includes('ERR_CONNECTION_REFUSED');
      throw await failure(`${step.name} failed: ${plain}`, isDown ? 'Start the app first' : remedy);
    }
    if (step.action === 'fill') typesPassword ||= await stillAsks();
    // A form that is typed into before its script has run forgets the text.
    else await visit.rest();
  }
  visitor.isAnonymous = false;

  if (!(await poll(timeoutMs, async () => new URL(page.url()).origin === origin))) {
    const remedy = 'Add the steps that lead back to the app, or use storageState';
    throw await failure('setup ended on another site', remedy);
  }
  const isLeft = async (): Promise<boolean> => !(await asksForPassword(page));
  if (typesPassword && !(await poll(Math.min(timeoutMs, LEAVE_MS), isLeft))) {
    throw await failure(
      'the login failed: after setup, the page still asks for a password',
      CHECK_THE_LOGIN,
    );
  }
  await visit.rest(0);

  const state = await page.context().storageState({ indexedDB: true });
  const session: Record<string, string> = await page.evaluate('({ ...sessionStorage })');
  const stored = state.origins.flatMap(({ localStorage }) => localStorage);
  const count = state.cookies.length + stored.length + Object.keys(session).length;
  if (typesPassword && count === 0 && !hasDatabases(state) && visitor.access.mocks.length === 0) {
    const remedy = 'End setup with a wait for something that only a logged-in visitor sees';
    throw await failure('the login left no cookie and no storage to restore', remedy);
  }
  return { state, session, at: Date.now() };
}
