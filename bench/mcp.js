// Cold against warm answers of the MCP server. The method is in README.md.

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI } from './lib/cli.js';
import { createRepository, writeConfig } from './lib/repository.js';
import { median, millisecondsOf } from './lib/timing.js';

const USAGE =
  'Usage: node bench/mcp.js SITE [--page index.html] [--only inspect,scan,check] [--rounds 3]';
const TARGET = 1 / 3;
const WARM_CALLS = 3;
/** An agent reads one answer before it asks again. */
const PAUSE_MS = 1000;
const CALL_TIMEOUT_MS = 300_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    page: { type: 'string', default: 'index.html' },
    only: { type: 'string', default: 'inspect,scan,check' },
    rounds: { type: 'string', default: '3' },
  },
});
const INPUTS = {
  inspect: { target: values.page, root: '.' },
  scan: { targets: [values.page], root: '.' },
  check: {},
};
const tools = values.only.split(',');
if (positionals.length !== 1 || !tools.every((tool) => tool in INPUTS) || !(values.rounds >= 1)) {
  console.error(USAGE);
  process.exit(2);
}

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** A quick answer counts only if the page was looked at. */
async function ask(client, name) {
  const request = { name, arguments: INPUTS[name] };
  const result = await client.callTool(request, undefined, { timeout: CALL_TIMEOUT_MS });
  const { elements, verdict, summary } = result.structuredContent ?? {};
  const isReal = elements?.length > 0 || (verdict !== 'incomplete' && /\b1 page\b/.test(summary));
  if (!isReal) throw new Error(`${name} did not see the page:\n${result.content[0].text}`);
}

/** One server with an empty cache. `edit` changes the page before each call. */
async function runRound(tool, { root, scratch, edit }) {
  const env = { ...process.env, LOOKGATE_CACHE_DIR: await mkdtemp(join(scratch, 'cache-')) };
  const server = { command: process.execPath, args: [CLI, 'mcp'], cwd: root, env };
  const client = new Client({ name: 'benchmark', version: '1' });
  try {
    await edit();
    const start = await millisecondsOf(() => client.connect(new StdioClientTransport(server)));
    const first = await millisecondsOf(() => ask(client, tool));
    const warm = [];
    while (warm.length < WARM_CALLS) {
      await edit();
      await sleep(PAUSE_MS);
      warm.push(await millisecondsOf(() => ask(client, tool)));
    }
    return { cold: start + first, first, warm: median(warm) };
  } finally {
    await client.close();
  }
}

async function prepare(scratch) {
  const folder = resolve(positionals[0]);
  const root = join(scratch, 'site');
  const site = { folder: basename(folder), parts: ['.'], webRoot: '.', pageFolder: '' };
  await createRepository(site, dirname(folder), root);
  await writeConfig(root, { app: { dir: '.' } });
  const path = join(root, values.page);
  const original = await readFile(path, 'utf8');
  let edits = 0;
  function edit() {
    edits += 1;
    return writeFile(path, original.replace(/<\/body>|$/i, `<p>Edit ${edits}</p>$&`));
  }
  return { root, scratch, edit };
}

const scratch = await mkdtemp(join(tmpdir(), 'lookgate-bench-'));
try {
  const place = await prepare(scratch);
  console.log('| Tool | Cold | First call alone | Warm | Of cold | Of the first call | Load |');
  console.log('|---|---|---|---|---|---|---|');
  for (const tool of tools) {
    const rounds = [];
    while (rounds.length < Number(values.rounds)) rounds.push(await runRound(tool, place));
    const [cold, first, warm] = ['cold', 'first', 'warm'].map((key) =>
      median(rounds.map((round) => round[key])),
    );
    const shares = [warm / cold, warm / first].map((share) => share.toFixed(2));
    const cells = [tool, ...[cold, first, warm].map(seconds), ...shares, loadavg()[0].toFixed(1)];
    console.log(`| ${cells.join(' | ')} |`);
    if (warm / cold >= TARGET) process.exitCode = 1;
  }
} finally {
  await rm(scratch, { recursive: true, force: true });
}
