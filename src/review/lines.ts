import { decodeText } from '../config/text.ts';

/** A file as rules see it: with no BOM, and with the same line ends on every system. */
export function decode(content: Buffer): string {
  return decodeText(content).replaceAll('\r\n', '\n');
}

export interface Lines {
  all: string[];
  /** The line that holds a character. Lines count from 1. */
  lineAt(offset: number): number;
  /** How many characters lie before a line. */
  startOf(line: number): number;
}

export function indexLines(text: string): Lines {
  const all = text.split('\n');
  const starts = [0];
  for (const line of all) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const startOf = (line: number): number => starts[line - 1] ?? text.length;
  function lineAt(offset: number): number {
    let [low, high] = [1, all.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
  return { all, lineAt, startOf };
}
