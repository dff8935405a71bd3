import type { AppConfig } from '../../config/app.ts';
import type { Outside } from '../outside.ts';
import { isLoopback } from './addresses.ts';
import type { Login } from './login.ts';
import { loadMocks } from './mock-files.ts';
import type { Mock } from './mocks.ts';
import { type ProxyRule, proxyRules } from './proxy.ts';
import { planSetup, runSetup } from './setup.ts';
import { loadStorageState } from './storage-state.ts';
import { withVisit } from './visit.ts';

export interface AccessOptions {
  origin: string;
  config: AppConfig;
  /** The app's root in that side's checkout, for mock and state files. */
  folder: string;
  /** The same folder in the user's own tree, where a git-ignored storageState lives. */
  userFolder?: string;
  /** The app is files alone, so nothing behind its origin answers a call for data. */
  isStatic?: boolean;
  expand(text: string): string;
  outside: Outside;
  timeoutMs: number;
}

/** How the browser gets into one app on one side. */
export interface Access {
  origin: string;
  isStatic: boolean;
  timeoutMs: number;
  headers: Record<string, string>;
  proxy: ProxyRule[];
  mocks: Mock[];
  /** The servers on this machine that the config names. */
  backends: URL[];
  login?: Login;
}

function expandHeaders({ config, expand }: AccessOptions): Record<string, string> {
  const headers = Object.entries(config.headers ?? {}).map(([name, written]) => {
    const value = expand(String(written)).trim();
    if (/^[\w-]+$/.test(name) && /^[\t\x20-\x7e]*$/.test(value)) return [name, value];
    throw new Error(`${name} is not a valid header. Correct it under headers`);
  });
  return Object.fromEntries(headers);
}

function namedBackends({ config, expand }: AccessOptions, proxy: ProxyRule[]): URL[] {
  const { services = [], env = {}, ready } = config;
  const readies = services.map((service) => (typeof service === 'string' ? '' : service.ready));
  const named = [...readies, ready, ...Object.values(env)]
    .map((value) => String(value ?? ''))
    .filter((text) => /^(https?:\/\/|\$\{?\w+\}?$)/.test(text))
    .map(expand)
    .filter((text) => /^https?:/.test(text) && URL.canParse(text))
    .map((text) => new URL(text));
  return [...proxy.map(({ target }) => target), ...named].filter((url) => isLoopback(url.hostname));
}

/** Reads the app's files, and logs in. An error names the step or file, and what to do. */
export async function prepareAccess(options: AccessOptions): Promise<Access> {
  const { origin, config, expand, outside, timeoutMs, isStatic = false } = options;
  const proxy = proxyRules(config.proxy, expand);
  const access: Access = {
    origin,
    isStatic,
    timeoutMs,
    headers: expandHeaders(options),
    proxy,
    mocks: await loadMocks(options),
    backends: namedBackends(options, proxy),
  };
  if (config.storageState) {
    const state = await loadStorageState(config.storageState, options);
    access.login = { state, session: {}, at: Date.now() };
  }
  if (config.setup?.length) {
    const setup = planSetup(config.setup, expand);
    access.login = await withVisit(access, outside, (visit) => runSetup(setup, visit));
  }
  return access;
}
