// How close a review comes to the ideal for its concurrency, against a model that takes 2 s a call.
// Usage: node bench/review-model.js REPOSITORY [--base REF] [--head REF]

import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaNode } from 'execa';
import { loadConfig } from '../dist/config/load.js';
import { modelSettings } from '../dist/model/settings.js';
import { CLI } from './lib/cli.js';
import { seconds } from './lib/timing.js';

const CALL_MS = 2000;
const TARGET_RATIO = 1.2;
const NO_FINDINGS = JSON.stringify({
  choices: [{ message: { content: '{"findings":[]}' }, finish_reason: 'stop' }],
});

async function startModel() {
  const seen = { calls: 0, running: 0, peak: 0, firstCallAt: undefined };
  const server = createServer(async (request, response) => {
    seen.firstCallAt ??= performance.now();
    seen.calls += 1;
    seen.running += 1;
    seen.peak = Math.max(seen.peak, seen.running);
    await Promise.all([text(request), sleep(CALL_MS)]);
    seen.running -= 1;
    response.setHeader('content-type', 'application/json').end(NO_FINDINGS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, seen, url: `http://127.0.0.1:${server.address().port}/v1` };
}

const [repository, ...refs] = process.argv.slice(2);
if (!repository) throw new Error('Usage: review-model.js REPOSITORY [--base REF] [--head REF]');
const { concurrency, command } = modelSettings(await loadConfig(repository));
if (command) throw new Error("The repository's model.command would run in place of the mock.");

const { server, seen, url } = await startModel();
const scratch = await mkdtemp(join(tmpdir(), 'bench-model-'));
const args = ['review', ...refs, '--format', 'json', '--out', join(scratch, 'out')];
const startedAt = performance.now();
const { stdout, stderr, durationMs } = await execaNode(CLI, args, {
  cwd: repository,
  env: {
    LOOKGATE_CACHE_DIR: join(scratch, 'cache'),
    LOOKGATE_MODEL: 'mock',
    OPENAI_BASE_URL: url,
    OPENAI_API_KEY: '',
  },
  reject: false,
});
server.close();
await rm(scratch, { recursive: true, force: true });
if (!stdout || seen.calls === 0) throw new Error(`No model review took place:\n${stderr}`);

const { coverage, trace } = JSON.parse(stdout);
const failed = coverage.filter(({ state }) => state === 'failed').length;
const idealMs = Math.ceil(seen.calls / concurrency) * CALL_MS;
const ratio = durationMs / idealMs;
console.table({
  files: coverage.filter(({ kind }) => kind === 'file').length,
  failed,
  calls: seen.calls,
  'at once': `${seen.peak} of ${concurrency}`,
  'tokens, estimated': trace.find(({ step }) => step === 'model')?.tokens,
  'first call after': seconds(seen.firstCallAt - startedAt),
  ideal: seconds(idealMs),
  wall: seconds(durationMs),
  'wall / ideal': `${ratio.toFixed(2)} (target: at most ${TARGET_RATIO})`,
});
process.exitCode = failed === 0 && ratio <= TARGET_RATIO ? 0 : 1;
