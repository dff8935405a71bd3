// Submodules and Git LFS files, for the sandbox, which has no token. A repository chooses their
// addresses, so only those on the App's own server are fetched.

import { rm } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Change } from '../../change/change.ts';
import { git, records, textOf, tryGit } from '../../change/git.ts';
import { fetchCommit } from '../../change/remote.ts';
import type { Repository } from '../../change/repository.ts';
import { listTree } from '../../change/store.ts';
import { usesLfs } from '../../github/fetch-change.ts';
import type { Coverage } from '../../report/schema.ts';
import type { Context } from './context.ts';
import { accessOf, createRepository } from './fetch.ts';
import { withFetchLimit } from './fetch-limit.ts';

const MAX_SUBMODULES = 100;
const LFS_TIMEOUT_MS = 300_000;
const LFS_FILTER = ['lfs', 'install', '--local', '--skip-repo'];
/** Git would otherwise offer the operator's own login, from a credential helper or a .netrc. */
const ANONYMOUS = {
  HOME: devNull,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '0',
  GIT_ASKPASS: 'false',
};
const NOT_PUBLIC =
  'the App fetches only public submodules from its own server, so pages and steps ran without this one';

/** Where it is on the server. Undefined for any other address. */
export function submoduleAddress(
  url: string,
  parent: string,
  serverUrl: string,
): string | undefined {
  const scp = `git@${new URL(serverUrl).hostname}:`;
  let address = url.startsWith(scp) ? `${serverUrl}/${url.slice(scp.length)}` : url;
  if (/^\.\.?\//.test(url)) address = new URL(url, `${parent}/`).href;
  if (!address.startsWith(`${serverUrl}/`)) return undefined;
  const path = address.slice(serverUrl.length + 1);
  const [, name] = /^(\w[\w.-]*\/(?!\.+(?:\.git)?\/?$)[\w.-]+?)(?:\.git)?\/?$/.exec(path) ?? [];
  return name && `${serverUrl}/${name}.git`;
}

/** Addresses by path. */
async function readAddresses(cwd: string, commit: string): Promise<Map<string, string>> {
  const query = ['config', '--null', '--no-includes', `--blob=${commit}:.gitmodules`, '--list'];
  const entries = records(textOf((await tryGit(query, { cwd })).stdout), '\0');
  const values = new Map(entries.map((entry) => entry.split('\n', 2) as [string, string]));
  const paths = [...values].filter(([key]) => key.endsWith('.path'));
  return new Map(paths.map(([key, path]) => [path, values.get(key.replace(/path$/, 'url')) ?? '']));
}

const isPlainPath = (path: string): boolean =>
  path.split('/').every((part) => !/^(\.{0,2}|\.git)$/i.test(part));

interface Haul {
  context: Context;
  /** Repositories by folder. */
  made: Map<string, Repository>;
  missing: Set<string>;
  fetched: number;
}

async function fetchSubmodules(
  haul: Haul,
  parent: { repository: Repository; url: string; path: string },
  commit: string,
): Promise<void> {
  const { context, made, missing } = haul;
  const { repository } = parent;
  const cwd = repository.root;
  const entries = await listTree({ repository, scratchDir: cwd, options: { cwd } }, commit);
  const links = entries.filter(({ kind }) => kind === 'submodule');
  if (links.length === 0) return;
  const addresses = await readAddresses(cwd, commit);
  for (const link of links) {
    context.signal.throwIfAborted();
    const path = join(parent.path, link.path);
    const folder = join(cwd, link.path);
    const url = submoduleAddress(
      addresses.get(link.path) ?? '',
      parent.url,
      context.settings.serverUrl,
    );
    if (!url || missing.has(path) || !isPlainPath(link.path) || haul.fetched++ >= MAX_SUBMODULES) {
      missing.add(path);
      continue;
    }
    try {
      const submodule = made.get(folder) ?? (await createRepository(folder, url));
      made.set(folder, submodule);
      const remote = { access: async () => ANONYMOUS, signal: context.signal };
      await fetchCommit({ ...submodule, ...remote }, url, link.id);
      await fetchSubmodules(haul, { repository: submodule, url, path }, link.id);
    } catch {
      // With only one side's commit, writing out the other side would fail.
      await rm(join(folder, '.git'), { recursive: true, force: true });
      missing.add(path);
    }
  }
}

async function fetchLfs(context: Context, cwd: string, sides: string[]): Promise<Coverage[]> {
  if (!(await usesLfs(cwd, sides))) return [];
  const options = {
    cwd,
    env: await accessOf(context),
    timeoutMs: LFS_TIMEOUT_MS,
    signal: context.signal,
  };
  const { ok, stderr } = await tryGit(['lfs', 'fetch', 'origin', ...sides], options);
  if (ok) {
    await git(LFS_FILTER, { cwd });
    return [];
  }
  const reason = `its files could not be fetched, so pages and steps ran without them (${records(stderr)[0]})`;
  return [{ kind: 'step', subject: 'Git LFS', state: 'skipped', reason }];
}

async function fetchAll(context: Context, change: Change): Promise<Coverage[]> {
  const sides = [change.commits.head, change.commits.base];
  const { repository } = change.store;
  const url = `${context.settings.serverUrl}/${context.place.repository}.git`;
  const haul: Haul = { context, made: new Map(), missing: new Set(), fetched: 0 };
  for (const side of sides) await fetchSubmodules(haul, { repository, url, path: '' }, side);
  const missing = [...haul.missing].map(
    (subject): Coverage => ({ kind: 'file', subject, state: 'skipped', reason: NOT_PUBLIC }),
  );
  return [...missing, ...(await fetchLfs(context, change.root, sides))];
}

/** Returns what stays missing. Throws a UsageError where they are too large. */
export function fetchAttachments(context: Context, change: Change): Promise<Coverage[]> {
  return withFetchLimit(context, change.root, (limited) => fetchAll(limited, change));
}
