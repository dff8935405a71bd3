// What a model, an agent or a person is given to review. Secrets are masked in all of it.

import type { ChangedFile, Hunk } from '../change/change.ts';
import type { Severity } from '../report/schema.ts';

/** A rule that only judgement can apply. */
export interface ProseRule {
  id: string;
  severity: Severity;
  /** The rule, why it holds, and its examples. */
  text: string;
  /** The project's own, not one that Lookgate ships. */
  own: boolean;
}

/** One file's share of a chunk. */
export interface TaskPart {
  file: ChangedFile;
  hunks: Hunk[];
  /** The whole file on the head, line for line. */
  text: string;
  /** The hunks within their enclosing code. Each line has its number on the head, and +, - or a space. */
  diff: string;
  /** Changed lines that only moved here, or were reformatted. */
  movedLines?: number[];
  /** Those for this file's path. */
  rules: ProseRule[];
  /** Definitions and callers of the symbols that the hunks touch, from elsewhere. */
  related: RelatedCode[];
}

export interface RelatedCode {
  kind: 'definition' | 'caller';
  symbol: string;
  path: string;
  line: number;
  code: string;
}

/** One chunk. */
export interface ReviewTask {
  parts: TaskPart[];
  /** Of the whole change. */
  changedFiles: ChangedFile[];
}

/** The head, read from git's objects, so that no link leads out of it. */
export interface ReadOnlyRepository {
  listFiles(): Promise<string[]>;
  readFile(path: string): Promise<string | undefined>;
  /** Lines that contain the text. */
  search(text: string): Promise<{ path: string; line: number; text: string }[]>;
}
