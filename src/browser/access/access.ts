import { isLoopback } from './addresses.ts';
import { loadMocks } from './mock-files.ts';
import { type ProxyRule, proxyRules } from './proxy.ts';
import { planSetup, runSetup } from './setup.ts';
import { loadStorageState } from './storage-state.ts';
import type { Access, AccessOptions } from './types.ts';
import { withVisit } from './visit.ts';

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
