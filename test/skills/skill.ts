import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { parse } from 'yaml';
import { lookgate } from '../cli/lookgate.ts';
import { writeFiles } from '../support/repo.ts';

export interface Skill {
  header: Record<string, string>;
  body: string;
  /** The arguments of each command, in order. */
  commands: string[][];
  /** The text of each code block that is no command. */
  examples: string[];
}

function argumentsOf(command: string): string[] {
  const words = command.replace(/^lookgate /, '').matchAll(/'([^']*)'|\S+/g);
  return [...words].map(([word, quoted]) => quoted ?? word);
}

export function readSkill(name: string): Skill {
  const text = readFileSync(new URL(`../../skills/${name}/SKILL.md`, import.meta.url), 'utf8');
  const [, header = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? [];
  const skill: Skill = { header: parse(header), body, commands: [], examples: [] };
  marked.walkTokens(marked.lexer(body), (token) => {
    if (token.type !== 'code') return;
    if (token.lang === 'sh') skill.commands.push(argumentsOf(token.text));
    else skill.examples.push(token.text);
  });
  return skill;
}

/** Takes a skill's blocks in order, as a reader does. */
export function follow(name: string, cwd: string) {
  const { body, commands, examples } = readSkill(name);
  function next<Block>(blocks: Block[]): Block {
    const block = blocks.shift();
    if (block === undefined) throw new Error(`${name} has fewer blocks than its test`);
    return block;
  }
  return {
    body,
    async run() {
      const args = next(commands);
      const again = () => lookgate(args, { cwd });
      return { ...(await again()), again };
    },
    /** Saves the next example at `path`, or at the path in its first line. */
    save(path?: string): void {
      const example = next(examples);
      writeFiles(cwd, { [path ?? example.slice('# '.length, example.indexOf('\n'))]: example });
    },
    unread: () => [...commands, ...examples],
  };
}
