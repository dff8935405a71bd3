import type { AppConfig } from '../../config/app.ts';
import { forward, type OutsideAnswer, type OutsideRequest } from '../outside.ts';

export interface ProxyRule {
  /** Without a slash at its end. */
  prefix: string;
  target: URL;
}

/** The longest prefix comes first. */
export function proxyRules(
  proxy: AppConfig['proxy'],
  expand: (text: string) => string,
): ProxyRule[] {
  const targets = typeof proxy === 'string' ? { '/api': proxy } : (proxy ?? {});
  const rules = Object.entries(targets).map(([path, text]) => {
    const address = expand(text);
    if (!/^https?:\/\/[^/@]+(\/|$)/.test(address) || !URL.canParse(address)) {
      throw new Error(
        `the proxy for ${path} is not an address. Write it like http://localhost:8000, with no password`,
      );
    }
    const prefix = `/${path}`.replace(/^\/+/, '/').replace(/\/?\**$/, '');
    return { prefix, target: new URL(address) };
  });
  return rules.sort((one, other) => other.prefix.length - one.prefix.length);
}

/** Where the backend has this address of the app. A target's own path replaces the prefix. */
export function proxied(rules: ProxyRule[], { pathname, search }: URL): URL | undefined {
  const rule = rules.find(({ prefix }) => `${pathname}/`.startsWith(`${prefix}/`));
  if (!rule) return undefined;
  const start = rule.target.pathname.replace(/\/$/, '') || rule.prefix;
  return new URL(rule.target.origin + start + pathname.slice(rule.prefix.length) + search);
}

const moved = (address: string, from: string, to: string): string =>
  `${address}/`.startsWith(`${from}/`) ? to + address.slice(from.length) : address;

/** The backend sees a request from its own site, and the page an answer from its own. */
export async function askBackend(
  request: OutsideRequest,
  target: URL,
  timeoutMs: number,
): Promise<OutsideAnswer> {
  const { origin } = new URL(request.url);
  const sent = Object.entries(request.headers).map(([name, value]) => [
    name,
    /^(origin|referer)$/i.test(name) ? moved(value, origin, target.origin) : value,
  ]);
  const asked = { ...request, url: target.href, headers: Object.fromEntries(sent) };
  const answer = await forward(asked, timeoutMs);
  if (answer.state !== 'answered') return answer;
  const headers = answer.headers.map(([name, value]): [string, string] => {
    if (name === 'set-cookie') return [name, value.replace(/;\s*domain=[^;]*/i, '')];
    return [name, name === 'location' ? moved(value, target.origin, origin) : value];
  });
  return { ...answer, headers };
}
