// A user's text in Markdown, where it must stay text.

import { plainLine } from './plain.ts';

// GitHub makes mentions, references, links and emoji of these even when they are escaped.
const SELF_LINKING = /@|#\d|:\/\/|www\.|:[\w+-]+:|\bgh-\d/i;

function longestBacktickRun(text: string): number {
  const runs = text.match(/`+/g) ?? [];
  return runs.reduce((length, run) => Math.max(length, run.length), 0);
}

/** A block that no text can break out of. */
export function fenced(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return [`${fence}${language}`, ...(text === '' ? [] : [text]), fence].join('\n');
}

export function code(text: string): string {
  const content = plainLine(text).trim() || ' ';
  const longest = longestBacktickRun(content);
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 ? ' ' : '';
  return `${fence}${padding}${content}${padding}${fence}`;
}

/** A user's text as inline Markdown that shows exactly that text. */
export function prose(text: string): string {
  const words = plainLine(text).trim().split(/\s+/);
  const escaped = words.map((word) =>
    SELF_LINKING.test(word) ? code(word) : word.replace(/[\\`*_[\]<>&|~$#]/g, '\\$&'),
  );
  // At the start of a line, these would open a list or draw a rule.
  return escaped
    .join(' ')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}
