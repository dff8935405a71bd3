// The MCP entry. It is inserted as text, so every other character of the file stays.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, type Node, type ParseError, parse, parseTree } from 'jsonc-parser';
import { type Edit, Kept, withLineEndsOf } from './edits.ts';
import type { Launch } from './launch.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: the editors fill it in.
const WORKSPACE = '${workspaceFolder}/';

/** A file is written only if the project has its folder. */
const CLIENTS = [
  { path: '.mcp.json', key: 'mcpServers', projectPrefix: '' },
  { path: '.cursor/mcp.json', key: 'mcpServers', projectPrefix: WORKSPACE },
  { path: '.vscode/mcp.json', key: 'servers', projectPrefix: WORKSPACE },
  { path: '.gemini/settings.json', key: 'mcpServers', projectPrefix: '' },
];

interface Server {
  command: string;
  args: string[];
}

function serverOf(launch: Launch, projectPrefix: string): Server {
  if (launch.from === 'path') return { command: 'lookgate', args: ['mcp'] };
  const prefix = launch.from === 'project' ? projectPrefix : '';
  return { command: 'node', args: [prefix + launch.script, 'mcp'] };
}

/** As the first member, where no comma has to go between the user's values and comments. */
function insertMember(text: string, object: Node, name: string, value: object): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = object.parent ? unit : '';
  const member = `\n"${name}": ${JSON.stringify(value, null, unit)}`;
  const start = object.offset + 1;
  const comma = object.children?.length ? ',' : '';
  const closing = text[start] === '}' ? `\n${outer}` : '';
  const added = member.replaceAll('\n', `\n${outer}${unit}`) + comma + closing;
  return text.slice(0, start) + withLineEndsOf(text, added) + text.slice(start);
}

export function addServer(key: string, server: Server): Edit {
  const entry = `"lookgate": ${JSON.stringify(server)}`;
  const refuse = (cause: string): Error => new Error(`${cause}. It needs ${entry} in "${key}"`);
  return (existing) => {
    const text = existing?.trim() ? existing : '{}\n';
    const errors: ParseError[] = [];
    const top = parseTree(text, errors, { allowTrailingComma: true });
    if (errors[0]) {
      throw refuse(`line ${text.slice(0, errors[0].offset).split('\n').length} is not valid JSON`);
    }
    if (top?.type !== 'object') throw refuse('it is not a JSON object');
    const servers = findNodeAtLocation(top, [key]);
    if (!servers) return insertMember(text, top, key, { lookgate: server });
    if (servers.type !== 'object') throw refuse(`"${key}" is not an object`);
    if (!findNodeAtLocation(servers, ['lookgate'])) {
      return insertMember(text, servers, 'lookgate', server);
    }
    if (isDeepStrictEqual({ ...parse(text)[key]?.lookgate }, server)) return text;
    throw new Kept(`it has another entry for Lookgate. This install's is ${entry}`);
  };
}

export function serverEdits(root: string, launch: Launch): [string, Edit][] {
  return CLIENTS.filter(({ path }) => existsSync(join(root, dirname(path)))).map(
    ({ path, key, projectPrefix }) => [path, addServer(key, serverOf(launch, projectPrefix))],
  );
}
