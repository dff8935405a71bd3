import { Lexer } from 'marked';
import { shorten } from '../../output/plain.ts';

const COMMAND = /^\s*\/lookgate(?:\s+(.*))?$/is;
const MAX_COMMANDS = 10;
const MAX_REASON_CHARACTERS = 500;
/** Markup that hides or quotes lines although no Markdown block does. */
const WRAPPER = /<!--[\s\S]*?(?:-->|$)|<(blockquote|pre|code)\b|<\/(blockquote|pre|code)>/gi;
/** The end of its list or quote does not close it. */
const OPEN_COMMENT = /^[ \t>*+\d.)-]*<!--(?![\s\S]*-->)/m;
const CODE_SPAN = /(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g;

interface Command {
  /** In lower case. `help` where none was given. */
  name: string;
  words: string[];
}

/** Wrappers nest, as the quotes of a mail do. One that is never closed takes the rest. */
function withoutWrapped(text: string): string {
  const open: string[] = [];
  let outside = '';
  let end = 0;
  for (const { 0: markup, 1: opened, 2: closed, index } of text.matchAll(WRAPPER)) {
    if (open.length === 0) outside += `${text.slice(end, index)}…`;
    if (opened) open.push(opened.toLowerCase());
    if (closed && closed.toLowerCase() === open.at(-1)) open.pop();
    end = index + markup.length;
  }
  return open.length === 0 ? outside + text.slice(end) : outside;
}

/** The lines that their author says: not those in a quote, a list, a fence or other code. */
function spokenLines(body: string): string[] {
  const blocks = new Lexer().blockTokens(body.replace(/\r\n?/g, '\n'));
  const kept = blocks.map(({ type, raw }) => {
    if (type === 'html') return raw.replace(/^/gm, 'html ');
    if (type === 'list' || type === 'blockquote') return OPEN_COMMENT.test(raw) ? '<!--' : '';
    // Dashes under a line, as before a signature, make it a heading.
    if (type !== 'paragraph' && type !== 'heading') return '';
    // On one line, so that none inside it starts with a command.
    return raw.replace(CODE_SPAN, (span) => span.replace(/[\n<]/g, ' '));
  });
  return withoutWrapped(kept.join('\n')).split('\n');
}

export function parseCommands(body: string): Command[] {
  if (!/\/lookgate/i.test(body)) return [];
  return spokenLines(body)
    .flatMap((line) => {
      const match = COMMAND.exec(line);
      if (!match) return [];
      const [name = 'help', ...words] = (match[1] ?? '').split(/\s+/).filter(Boolean);
      return [{ name: name.toLowerCase().replace(/[.,:!]$/, ''), words }];
    })
    .slice(0, MAX_COMMANDS);
}

/** A word without the punctuation and backticks that come with copying it. */
export function bare(word: string): string {
  return word.replace(/^[`#"'“‘(*]+|[`,:;."'”’)*]+$/g, '');
}

/** Splits off the finding ids with which the words start. */
export function takeIds(words: string[]): { ids: string[]; rest: string[] } {
  const idsIn = (word: string): string[] => word.toLowerCase().split(',').map(bare).filter(Boolean);
  const isIds = (word: string): boolean => idsIn(word).every((id) => /^[0-9a-f]{8}$/.test(id));
  const end = words.findIndex((word) => !isIds(word));
  const taken = end === -1 ? words : words.slice(0, end);
  return { ids: [...new Set(taken.flatMap(idsIn))], rest: words.slice(taken.length) };
}

export function reasonOf(words: string[]): string {
  const reason = words.join(' ').replace(/^[-–—:\s]+/, '');
  return /[\p{L}\p{N}]/u.test(reason) ? shorten(reason, MAX_REASON_CHARACTERS) : '';
}
