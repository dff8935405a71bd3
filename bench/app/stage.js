import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const TESTS = new URL('../../test/', import.meta.url);
const PARTS = [
  'github/fake/index',
  'github/fake/deliveries',
  'app/processes',
  'app/projects',
  'support/ports',
  'support/programs',
  'support/redis',
];
const scratch = mkdtempSync(join(tmpdir(), 'bench-app-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** The tests' own fake GitHub is TypeScript, which Node 20 cannot load. */
async function loadTestSupport() {
  const outfile = join(scratch, 'support.cjs');
  const contents = PARTS.map((part) => `export * from './${part}.ts';`).join('\n');
  await build({
    stdin: { contents, resolveDir: fileURLToPath(TESTS) },
    define: { 'import.meta.url': JSON.stringify(new URL('app/processes.ts', TESTS)) },
    bundle: true,
    platform: 'node',
    outfile,
  });
  return (await import(pathToFileURL(outfile))).default;
}

export const support = await loadTestSupport();
support.addProgramsToPath();

/**
 * Runs `play` with a fake GitHub and an App that has two heavy jobs' room: in the server, or with
 * Redis in two workers.
 */
export async function onStage({ name, queue = 'embedded', logs, env: extra }, play) {
  const { AppProcess, appEnvironment, freePort, startGitHub, WEBHOOK_PATH } = support;
  const dir = mkdtempSync(join(scratch, 'stage-'));
  const hub = await startGitHub({ app: true });
  const redis = queue === 'redis' ? await support.startRedis() : undefined;
  const port = await freePort();
  const env = {
    ...appEnvironment(hub, join(dir, 'data')),
    LOOKGATE_CACHE_DIR: join(dir, 'cache'),
    LOOKGATE_PUBLIC_URL: `http://127.0.0.1:${port}`,
    REDIS_URL: redis?.url,
    ...extra,
  };
  const server = new AppProcess('serve', port, { ...env, LOOKGATE_CONCURRENCY: redis ? '0' : '2' });
  const workers = [];
  while (redis && workers.length < 2) workers.push(new AppProcess('worker', await freePort(), env));
  hub.app().hookUrl = server.url + WEBHOOK_PATH;

  const processes = [server, ...workers];
  try {
    await Promise.all(processes.map((each) => each.start()));
    return await play({ hub, server, workers });
  } finally {
    await Promise.all(processes.map((each) => each.kill()));
    await redis?.close();
    await hub.close();
    if (logs) {
      mkdirSync(logs, { recursive: true });
      writeFileSync(join(logs, `${name}.log`), processes.map(({ log }) => log).join('\n'));
    }
  }
}
