import { unescape as decode } from 'node:querystring';
import type { Login } from '../access/login.ts';
import type { PageLog } from '../log.ts';
import { hasFailed } from '../log.ts';

/** A shorter value is a setting, such as `dark`, and may well be a word of a message. */
const MIN_SECRET_LENGTH = 12;
const SEPARATORS = /["\\\s&=;,|]+/;
/** Letters with digits, and neither an address nor a date. */
const TOKEN = /^(?!\/|https?:|\d{4}-\d\d-)(?=.*\d)(?=.*[a-z])/i;

const known = new WeakMap<Login, string[]>();

/** A page seldom repeats a value as it is stored: it decodes a cookie, or takes a token out of JSON. */
function formsOf(value: string): string[] {
  const decoded = decode(value);
  const tokens = decoded.split(SEPARATORS).filter((part) => TOKEN.test(part));
  return [value, decoded, ...tokens]
    .filter((form) => form.length >= MIN_SECRET_LENGTH)
    .flatMap((form) => [form, new URLSearchParams({ v: form }).toString().slice(2)]);
}

function secretsOf({ state, session }: Login): string[] {
  const stored = [...state.cookies, ...state.origins.flatMap(({ localStorage }) => localStorage)];
  const values = [...stored.map(({ value }) => value), ...Object.values(session)];
  // The longest first, or the mask of a part would leave the rest of the whole.
  return [...new Set(values.flatMap(formsOf))].sort((one, other) => other.length - one.length);
}

export function maskLogin(text: string, login: Login): string {
  const secrets = known.get(login) ?? secretsOf(login);
  known.set(login, secrets);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

/** A page may repeat its login in an error, or in the address of a request that failed. */
export function withoutSecrets(log: PageLog, login: Login): PageLog {
  const mask = (text: string): string => maskLogin(text, login);
  // In place, since their statements are filled in later.
  for (const problem of log.problems) problem.message = mask(problem.message);
  const requests = log.requests.map((request) => {
    return hasFailed(request) || request.outside ? { ...request, url: mask(request.url) } : request;
  });
  return { ...log, requests };
}
