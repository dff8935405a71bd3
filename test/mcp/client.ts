import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished } from 'vitest';
import type { Summary } from '../../src/mcp/summary/schema.ts';
import { MAIN } from '../cli/lookgate.ts';

/** The official client, connected to the built command. It holds each result to its tool's schema. */
export async function connect(cwd: string, args: string[] = []) {
  const client = new Client({ name: 'test', version: '1' });
  const errors: Error[] = [];
  // Any line of standard output that is not the protocol's ends up here.
  client.onerror = (error) => errors.push(error);
  const env = process.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp', ...args], cwd, env }),
  );
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  const { tools } = await client.listTools();

  async function call<Data = Summary>(name: string, input = {}, options?: RequestOptions) {
    const request = { name, arguments: input };
    const result = await client.callTool(request, undefined, { timeout: 110_000, ...options });
    const { content, structuredContent, isError = false } = result as CallToolResult;
    return {
      isError,
      data: structuredContent as Data,
      text: content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n'),
      images: content.flatMap((block) => (block.type === 'image' ? block : [])),
    };
  }

  return { tools, call };
}
