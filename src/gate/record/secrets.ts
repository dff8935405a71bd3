// Takes secrets out of what is recorded, and leaves its shape for the app to read.

import { tryJson } from '../../browser/access/json-file.ts';
import { maskSecrets } from '../../review/secrets.ts';

const REDACTED = 'redacted';
const SECRET_NAME =
  /(pass(word|wd|phrase)(hash|confirmation)?|secret|token|(api|access|private|secret)key|authorization|cookie|credentials?|signature|sessionid)$|^(pass|pwd|otp|jwt|sid|session|auth|csrf|xsrf|sig|access|refresh)$/i;
const JWT = /\b(eyJ[\w-]+\.eyJ[\w-]+)\.[\w-]+/g;
const MIN_SECRET_LENGTH = 4;

const isSecretName = (name: string): boolean => SECRET_NAME.test(name.replace(/[-_]/g, ''));

/** Without its signature a token opens nothing, and an app can still read the user's name in it. */
const unsign = (text: string): string => text.replace(JWT, `$1.${REDACTED}`);

export interface Redactor {
  address(url: URL): Promise<string>;
  body(text: string): Promise<string>;
}

/** `known` are values that were typed, or sent as cookies or headers. */
export function createRedactor(known: string[]): Redactor {
  const secrets = known
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .sort((one, other) => other.length - one.length);
  const hide = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), unsign(text));

  function clean(value: unknown, isSecret: boolean): unknown {
    if (typeof value === 'string') {
      return isSecret && value !== '' && unsign(value) === value ? REDACTED : hide(value);
    }
    if (Array.isArray(value)) return value.map((item) => clean(item, isSecret));
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([name, item]) => [name, clean(item, isSecretName(name))]),
    );
  }

  return {
    address({ origin, pathname, searchParams }) {
      const query = new URLSearchParams();
      for (const [name, value] of searchParams) {
        query.append(name, name === 'key' || isSecretName(name) ? REDACTED : hide(value));
      }
      return maskSecrets('address', origin + hide(pathname) + (query.size > 0 ? `?${query}` : ''));
    },
    body(text) {
      const data = tryJson(text);
      const cleaned = data === undefined ? hide(text) : JSON.stringify(clean(data, false));
      return maskSecrets('body', cleaned);
    },
  };
}
