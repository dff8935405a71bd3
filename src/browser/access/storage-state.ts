// Reads a login that was saved elsewhere, and moves it to this side's origin.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { isLoopback } from './addresses.ts';
import { parseJson, readJson, validate } from './json-file.ts';
import type { StorageState } from './login.ts';
import type { AccessOptions } from './types.ts';

const REMEDY = 'Log in and save it with: npx playwright open --save-storage=FILE ADDRESS';

const cookieSchema = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string().default('/'),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
});

const originSchema = z.object({
  origin: z.url(),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  indexedDB: z.array(z.unknown()).optional(),
});

const stateSchema = z.object({
  cookies: z.array(cookieSchema).default([]),
  origins: z.array(originSchema).default([]),
});

const hostOf = ({ domain }: { domain: string }): string => domain.replace(/^\./, '');

/** The file does not say which of its sites is the app: this one, a local one, or the first. */
function appHostOf({ cookies, origins }: StorageState, ownHost: string): string {
  const hosts = [...origins.map(({ origin }) => new URL(origin).hostname), ...cookies.map(hostOf)];
  return hosts.find((host) => host === ownHost) ?? hosts.find(isLoopback) ?? hosts[0] ?? '';
}

function moveTo(origin: string, state: StorageState): StorageState {
  const { hostname } = new URL(origin);
  const appHost = appHostOf(state, hostname);
  const moved = state.cookies
    .filter((cookie) => `.${appHost}`.endsWith(`.${hostOf(cookie)}`))
    .map((cookie) => ({ ...cookie, domain: hostname }));
  const stored =
    state.origins.find((other) => other.origin === origin) ??
    state.origins.find((other) => new URL(other.origin).hostname === appHost);
  return {
    // The originals still serve a backend that the page calls by its own name.
    cookies: [...state.cookies.filter((cookie) => hostOf(cookie) !== hostname), ...moved],
    origins: stored ? [{ ...stored, origin }] : [],
  };
}

async function readState(value: string, name: string, options: AccessOptions): Promise<unknown> {
  const { folder, userFolder = folder, expand } = options;
  const text = expand(value).trim();
  if (text.startsWith('{')) return parseJson(text, name);
  const path = [resolve(folder, text), resolve(userFolder, text)].find(existsSync);
  if (text && path) return readJson(path, name);
  throw new Error(`${name} is neither a file nor JSON. ${REMEDY}`);
}

export async function loadStorageState(
  value: string,
  options: AccessOptions,
): Promise<StorageState> {
  const name = value.trim().startsWith('{') ? 'storageState' : `storageState ${value}`;
  const saved = validate(stateSchema, await readState(value, name, options), name, REMEDY);
  const cookies = saved.cookies.filter(({ expires }) => expires < 0 || expires * 1000 > Date.now());
  if (cookies.length === 0 && saved.origins.length === 0) {
    const trouble = saved.cookies.length > 0 ? 'has expired' : 'holds no cookies and no storage';
    throw new Error(`${name} ${trouble}. ${REMEDY}`);
  }
  return moveTo(options.origin, { cookies, origins: saved.origins });
}
