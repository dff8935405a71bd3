import { UsageError } from '../report/errors.ts';

export type Environment = Record<string, string | undefined>;

export function badSetting(name: string, advice: string): UsageError {
  return new UsageError('bad-setting', `${name} ${advice}`);
}

/** An empty variable counts as absent: Compose passes those that are not set as empty. */
export function readText(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

export function readWhole(
  env: Environment,
  name: string,
  least: number,
  most: number,
): number | undefined {
  const text = readText(env, name);
  if (text === undefined) return undefined;
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw badSetting(name, `is "${text}". Give a whole number from ${least} to ${most}.`);
}

/** The error leaves the value out, since an address can hold a password. */
export function readUrl(env: Environment, name: string, scheme = 'http'): string | undefined {
  const text = readText(env, name);
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.host && [`${scheme}:`, `${scheme}s:`].includes(url.protocol)) {
    return text.replace(/\/+$/, '');
  }
  throw badSetting(name, `is no address. Start it with ${scheme}:// or ${scheme}s://.`);
}

export function readList(env: Environment, name: string): string[] {
  const items = (env[name] ?? '').split(',').map((item) => item.trim());
  return items.filter((item) => item !== '');
}

export function readHosts(env: Environment, name: string): string[] {
  const hosts = readList(env, name).map((host) => host.toLowerCase());
  const isHost = (host: string): boolean =>
    /^[\w.:[\]-]+$/.test(host) && URL.canParse(`https://${host}`);
  if (hosts.every(isHost)) return hosts;
  throw badSetting(name, 'takes host or host:port between commas, with no scheme, path or *.');
}
