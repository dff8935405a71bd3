import { z } from 'zod';
import type { Tool } from '../../model/conversation.ts';
import { parseAnswer } from '../../model/json.ts';
import type { ReadOnlyRepository } from '../task.ts';
import { asData } from './prompt.ts';

const MAX_RESULT_CHARACTERS = 8000;
const MAX_LINE_CHARACTERS = 300;

/** Whole lines up to the limit, and how many were left out. */
function bound(lines: string[]): string {
  const shown: string[] = [];
  let characters = 0;
  for (const line of lines) {
    const short = line.slice(0, MAX_LINE_CHARACTERS);
    characters += short.length + 1;
    if (characters > MAX_RESULT_CHARACTERS) break;
    shown.push(short);
  }
  const hidden = lines.length - shown.length;
  return asData(shown.join('\n')) + (hidden > 0 ? `\n${hidden} more lines are not shown.` : '');
}

function defineTool<T>(
  name: string,
  description: string,
  parameters: z.ZodType<T>,
  lookUp: (input: T) => Promise<string[]>,
): Tool {
  async function run(json: string): Promise<string> {
    const parsed = parseAnswer(json, parameters);
    if ('problem' in parsed) return `Wrong arguments: ${parsed.problem}.`;
    const lines = await lookUp(parsed.value).catch(() => undefined);
    if (!lines) return 'That could not be looked up.';
    return lines.length > 0 ? bound(lines) : 'Nothing was found.';
  }
  return { name, description, parameters, run };
}

export function repositoryTools(repository: ReadOnlyRepository): Tool[] {
  const read = defineTool(
    'read',
    'Reads a file as it is after the change. The path starts at the root of the repository.',
    z.object({ path: z.string(), fromLine: z.number().nullish() }),
    async ({ path, fromLine }) => {
      const text = await repository.readFile(path.replace(/^\.\//, ''));
      const lines = text?.split(/\r?\n/).map((line, index) => `${index + 1} ${line}`) ?? [];
      return lines.slice(Math.max((fromLine ?? 1) - 1, 0));
    },
  );
  const search = defineTool(
    'search',
    'Finds the lines in the repository that contain a text. It is not a regular expression.',
    z.object({ text: z.string().refine((text) => text.trim() !== '', 'must not be empty') }),
    async ({ text }) => {
      const hits = await repository.search(text);
      return hits.map((hit) => `${hit.path}:${hit.line}: ${hit.text.trim()}`);
    },
  );
  const list = defineTool(
    'list',
    'Lists the files and folders in a folder, or at the root of the repository.',
    z.object({ folder: z.string().nullish() }),
    async ({ folder }) => {
      const names = (folder ?? '').split('/').filter((name) => name !== '' && name !== '.');
      const prefix = names.map((name) => `${name}/`).join('');
      const inside = (await repository.listFiles()).filter((path) => path.startsWith(prefix));
      return [...new Set(inside.map((path) => path.slice(prefix.length).replace(/\/.*/s, '/')))];
    },
  );
  return [read, search, list];
}
