import type { AppConfig } from '../../config/app.ts';
import { harmlessEnvironment } from '../../sandbox/environment.ts';
import { BootFailure } from '../app.ts';
import { pickPort } from './ports.ts';

const REFERENCE = /\$\$|\$([A-Z_][A-Z0-9_]*)|\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const EXTRA_PORT = /(?<=\$\{?)PORT_[A-Z0-9_]+/g;
const SET_BY_SHELL = /^(_|PWD|OLDPWD|PPID|IFS|RANDOM|SECONDS|E?UID|HOSTNAME|OSTYPE|CI|TMPDIR)$/;
/** Hiding `1` or `on` would garble a log and protect nothing. */
const MIN_SECRET_LENGTH = 4;

interface VariableOptions {
  side: 'base' | 'head';
  commit?: string;
  env?: AppConfig['env'];
  /** The value of `$LOOKGATE_TMP`. */
  tmp?: string;
  /** Each `$PORT_NAME` in it, as in `env`, gets a free port. */
  config?: AppConfig;
}

export interface Variables {
  /** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. `$$` is a dollar sign. */
  expand(text: string): string;
  /** Hides every value that has been taken from the caller's environment. */
  mask(text: string): string;
  /** The config's `env`, filled in. */
  configured: Record<string, string>;
  /** Lookgate's own variables and the config's `env`. */
  values: Record<string, string>;
  /** By the name of the variable. */
  ports: Record<string, string>;
}

function missing(name: string, advice: string): BootFailure {
  return new BootFailure('variables', `The variable ${name} is not set. ${advice}`);
}

/** The shell would fill in nothing for a missing variable, and run another command than was meant. */
export function requireVariables(command: string, env: Record<string, string>): void {
  const mayDefineAny = /(^|[\s;&|(])(source|eval)\s|(^|[;&|(])\s*\.\s|\$\(.*\bxargs\b/m;
  if (mayDefineAny.test(command)) return;
  const expanded = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, (part) =>
    part.startsWith('"') ? part.replace(/\\./gs, '') : ' ',
  );
  for (const [, bare, braced, fallback] of expanded.matchAll(REFERENCE)) {
    const name = bare ?? braced;
    if (!name || fallback !== undefined || name in env || SET_BY_SHELL.test(name)) continue;
    if (new RegExp(`\\b${name}=|\\b(for|read)\\s[^;]*\\b${name}\\b`).test(command)) continue;
    throw missing(
      name,
      `\`${command}\` uses it. To pass it on from Lookgate's environment, add \`${name}: $${name}\` to app.env.`,
    );
  }
}

export async function createVariables(options: VariableOptions): Promise<Variables> {
  const entries = options.env ?? {};
  const harmless = harmlessEnvironment([]);
  const secrets = new Set<string>();

  const ports: Record<string, string> = {};
  const mentioned = JSON.stringify([entries, options.config]).match(EXTRA_PORT) ?? [];
  for (const name of new Set(['PORT', ...mentioned.filter((each) => !(each in entries))])) {
    ports[name] = String(await pickPort());
  }
  const own: Record<string, string> = {
    LOOKGATE_SIDE: options.side,
    ...(options.commit && { LOOKGATE_COMMIT: options.commit }),
    ...(options.tmp && { LOOKGATE_TMP: options.tmp }),
    ...(!('HOST' in entries) && { HOST: '127.0.0.1' }),
    ...ports,
  };

  /** `pending` are the entries being filled in: in `KEY: $KEY`, the second is the caller's. */
  function lookUp(name: string, pending: string[]): string | undefined {
    if (Object.hasOwn(own, name)) return own[name];
    if (Object.hasOwn(entries, name) && !pending.includes(name)) {
      return fill(String(entries[name]), [...pending, name]);
    }
    // GitHub gives a secret that it withholds as an empty value.
    const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    if (!value) return undefined;
    if (!(name in harmless) && value.length >= MIN_SECRET_LENGTH) {
      secrets.add(value).add(encodeURIComponent(value));
    }
    return value;
  }

  function fill(text: string, pending: string[]): string {
    return text.replace(REFERENCE, (_, bare?: string, braced?: string, fallback?: string) => {
      const name = bare ?? braced;
      if (!name) return '$';
      const value = lookUp(name, pending);
      if (!value && fallback !== undefined) return fill(fallback, pending);
      if (value !== undefined) return value;
      throw missing(
        name,
        `Set it where Lookgate runs, or write \${${name}:-default} in the config. Write $$ for a dollar sign.`,
      );
    });
  }

  const configured = Object.fromEntries(
    Object.keys(entries).map((name) => [name, lookUp(name, []) ?? '']),
  );
  return {
    expand: (text) => fill(text, []),
    mask(text) {
      const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
      return longestFirst.reduce((masked, secret) => masked.replaceAll(secret, '***'), text);
    },
    configured,
    values: { ...configured, ...own },
    ports,
  };
}
