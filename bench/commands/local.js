// The doors that need no GitHub. Each times one command in a project, with an empty cache.

import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI } from '../lib/cli.js';
import { costOf, runNode } from './cost.js';

const CALLER = fileURLToPath(new URL('call-library.js', import.meta.url));
const CALL_TIMEOUT_MS = 300_000;

/** From the server's start to its first answer. bench/mcp.js times the later ones. */
async function callTool(name, input, { cwd, env }) {
  const client = new Client({ name: 'benchmark', version: '1' });
  const server = { command: process.execPath, args: [CLI, 'mcp'], cwd };
  try {
    return await costOf(async () => {
      await client.connect(
        new StdioClientTransport({ ...server, env: { ...process.env, ...env } }),
      );
      const { isError, content, structuredContent } = await client.callTool(
        { name, arguments: input },
        undefined,
        { timeout: CALL_TIMEOUT_MS },
      );
      if (isError || structuredContent?.verdict === 'incomplete') throw new Error(content[0].text);
    });
  } finally {
    await client.close();
  }
}

export const LOCAL_DOORS = {
  cli: (name, args, place) => costOf(() => runNode(CLI, [name, ...args], place)),
  library: (name, options, place) =>
    costOf(() => runNode(CALLER, [name, JSON.stringify(options)], place)),
  mcp: callTool,
};
