// What all tools share: their shape, the project's folder, progress and errors.

import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type {
  CallToolResult,
  ContentBlock,
  ToolAnnotations,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { messageOf, UsageError } from '../report/errors.ts';
import type { OnProgress } from '../report/schema.ts';
import { withProgress } from './progress.ts';

export interface ServerOptions {
  /** The debugging address of the developer's own browser. */
  cdp?: string;
}

export interface Call extends ServerOptions {
  cwd: string;
  onProgress: OnProgress;
}

interface Answer<Data> {
  data: Data;
  /** For a client that shows its model no structured content. Default: the data as JSON. */
  text?: string;
  pictures?: ContentBlock[];
}

interface Definition<Input extends z.ZodRawShape, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  annotations: ToolAnnotations;
  run(input: z.output<z.ZodObject<Input>>, call: Call): Promise<Answer<z.input<Output>>>;
}

export type Tool = (server: McpServer, options: ServerOptions) => void;

export const words = z.string().min(1);
export const webRoot = words
  .optional()
  .describe("For files: the folder that is served as /. Default: the file's own folder");

const cwd = words
  .optional()
  .describe("The project's folder, where relative paths start. Default: where the server started");

async function findFolder(path = '.'): Promise<string> {
  const folder = resolve(path);
  if ((await stat(folder).catch(() => undefined))?.isDirectory()) return folder;
  throw new UsageError('bad-cwd', `${folder} is not a folder. Give the project's folder as cwd.`);
}

/** The library's next steps name the options of the command line. */
function explainOptions(message: string, names: string[]): string {
  const optionOf = (name: string) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const mentioned = new Set(message.match(/--[a-z-]+/g));
  const notes = names
    .filter((name) => mentioned.has(optionOf(name)))
    .map((name) => `Here, ${optionOf(name)} is the argument \`${name}\`.`);
  return [message, ...notes].join('\n');
}

function toToolError(error: unknown, names: string[]): CallToolResult {
  const isMistake = error instanceof UsageError;
  if (!isMistake) console.error(error);
  const text = isMistake
    ? explainOptions(error.message, names)
    : `Lookgate failed, so nothing counts as checked: ${messageOf(error)}\n\`lookgate doctor\` tests the set-up.`;
  return { isError: true, content: [{ type: 'text', text }] };
}

export function defineTool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
  definition: Definition<Input, Output>,
): Tool {
  const { name, input, output, run, ...about } = definition;
  // Strict, because a misspelt argument would silently check something else.
  const inputSchema: z.ZodObject = z.strictObject({ ...input, cwd });
  const outputSchema: z.ZodObject = output;
  return (server, options) => {
    server.registerTool(name, { ...about, inputSchema, outputSchema }, async (given, request) => {
      try {
        const { cwd: path, ...own } = given;
        const folder = await findFolder(path as string | undefined);
        const answer = await withProgress(request, (onProgress) =>
          run(own as z.output<z.ZodObject<Input>>, { ...options, cwd: folder, onProgress }),
        );
        const { data, text = JSON.stringify(data), pictures = [] } = answer;
        return { structuredContent: data, content: [{ type: 'text', text }, ...pictures] };
      } catch (error) {
        return toToolError(error, Object.keys(input));
      }
    });
  };
}
