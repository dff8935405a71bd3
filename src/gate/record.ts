import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { prepareAccess } from '../browser/access/access.ts';
import { isPartOfBuild } from '../browser/access/addresses.ts';
import { MOCKS_FOLDER } from '../browser/access/mock-files.ts';
import { planSetup, runSetup, type Setup } from '../browser/access/setup.ts';
import { type Visit, withVisit } from '../browser/access/visit.ts';
import { type Answered, createOutside, type OutsideRequest } from '../browser/outside.ts';
import { findProjectRoot } from '../change/repository.ts';
import type { AppConfig } from '../config/app.ts';
import { loadConfig } from '../config/load.ts';
import { appConfigsOf, type Config } from '../config/schema.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { createVariables } from '../site/boot/variables.ts';
import { type Exchange, toHar } from './record/har.ts';
import { createRedactor } from './record/secrets.ts';

const QUIET_MS = 700;
const SECRET_HEADER = /auth|token|key|secret/i;
/** A shorter cookie is a preference, such as `dark`, and its value is a word of the data too. */
const MIN_COOKIE_LENGTH = 8;

export interface RecordOptions {
  url: string;
  cwd?: string;
  out?: string;
  pages?: string[];
  /** The name or root of one of several apps. */
  app?: string;
  force?: boolean;
}

export interface Recording {
  path: string;
  requests: number;
  pages: number;
}

function chooseApp(config: Config, wanted: string | undefined): AppConfig {
  const apps = appConfigsOf(config);
  if (!wanted && apps.length <= 1) return apps[0] ?? {};
  const app = apps.find(({ name, root }) => wanted && [name, root].includes(wanted));
  if (app) return app;
  const names = apps.map(({ name, root }) => name ?? root).join(', ');
  throw new UsageError('usage', `Name one of the config's apps with --app: ${names}.`);
}

function toExchange(request: OutsideRequest, answer: Answered, { visitor }: Visit): Exchange[] {
  const { isAnonymous, access } = visitor;
  const { method, postData } = request;
  const { status } = answer;
  const url = new URL(request.url);
  const headers = Object.fromEntries(answer.headers);
  const type = headers['content-type'] ?? '';
  const isRedirect = status >= 300 && status < 400;
  if (method === 'OPTIONS' || isRedirect || !/json|text|xml|^$/.test(type)) return [];
  if (url.origin === access.origin && isPartOfBuild(url, type)) return [];
  return [{ method, url, postData, status, headers, body: answer.body.toString(), isAnonymous }];
}

async function visitPages(
  visit: Visit,
  setup: Setup | undefined,
  addresses: URL[],
): Promise<{ exchanges: Exchange[]; secrets: string[] }> {
  const { page, visitor } = visit;
  const exchanges: Exchange[] = [];
  const secrets = [...(setup?.secrets ?? []), ...Object.values(visitor.access.headers)];
  visitor.record = (request, answer) => {
    for (const [name, value] of Object.entries(request.headers)) {
      if (SECRET_HEADER.test(name)) secrets.push(value.replace(/^\w+ /, ''));
    }
    exchanges.push(...toExchange(request, answer, visit));
  };

  if (setup) visitor.access.login = await runSetup(setup, visit);
  visitor.isAnonymous = false;
  for (const { href, origin, pathname } of addresses) {
    await page.goto(href).catch((error: unknown) => {
      const cause = /net::\w+/.exec(messageOf(error))?.[0] ?? 'it took too long';
      throw new Error(`${origin}${pathname} did not load (${cause}). Start the app first`);
    });
    await visit.rest(QUIET_MS);
  }
  const cookies = (await page.context().cookies()).map(({ value }) => value);
  secrets.push(...cookies.filter((value) => value.length >= MIN_COOKIE_LENGTH));
  return { exchanges, secrets };
}

async function capture(options: RecordOptions, root: string, path: string): Promise<Recording> {
  const config = await loadConfig(root);
  const app = chooseApp(config, options.app);
  const { origin } = new URL(options.url);
  const { expand } = await createVariables({ side: 'head', env: app.env });
  const routes = options.pages ?? app.pages ?? [options.url];
  const addresses = routes.map((route) => new URL(route, origin));
  const outside = createOutside(config.network.block);
  const access = await prepareAccess({
    origin,
    config: { headers: app.headers, storageState: app.storageState, mocks: [] },
    folder: join(root, app.root ?? ''),
    expand,
    outside,
    timeoutMs: config.pageTimeout * 1000,
  });
  const setup = app.setup?.length ? planSetup(app.setup, expand) : undefined;
  const { exchanges, secrets } = await withVisit(access, outside, (visit) =>
    visitPages(visit, setup, addresses),
  );
  if (exchanges.length === 0) {
    throw new Error('The pages made no call for data. Name pages that do with --pages');
  }
  const { text, count } = await toHar(exchanges, origin, createRedactor(secrets));
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
  return { path, requests: count, pages: addresses.length };
}

/** Visits a running app, and writes its calls for data as mocks. */
export async function record(options: RecordOptions): Promise<Recording> {
  const cwd = options.cwd ?? process.cwd();
  const root = await findProjectRoot(cwd);
  const path = resolve(cwd, options.out ?? join(root, MOCKS_FOLDER, 'recorded.har'));
  if (existsSync(path) && !options.force) {
    const remedy = 'Replace it with --force, or name another file with --out';
    throw new UsageError('usage', `${path} exists. ${remedy}.`);
  }
  try {
    return await capture(options, root, path);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError('record-failed', messageOf(error), { cause: error });
  }
}
