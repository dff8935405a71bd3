import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../report/errors.ts';
import { LIMITS } from '../report/limits.ts';
import { readJsonText, withoutJsonComments } from './json.ts';
import { explainIssues, type Format, type Problem } from './problems.ts';
import { findSlip, type Mistake } from './slips.ts';
import { decodeText } from './text.ts';
import { findExcess, TOO_MANY_ALIASES } from './yaml-limits.ts';

/** A mistake in a config or rule file, with its place as data. */
export class FileMistake extends UsageError {
  readonly path: string;
  readonly line: number | undefined;
  readonly problem: string;

  constructor(path: string, line: number | undefined, problem: string, options?: ErrorOptions) {
    super('bad-config', line ? `${path}:${line}: ${problem}` : problem, options);
    this.path = path;
    this.line = line;
    this.problem = problem;
  }
}

export interface YamlFile<T> {
  data: T;
  /** The line of the key or item at `path`, or else of the nearest one around it. */
  lineOf(path: PropertyKey[]): number;
  /** The error for the problem that comes first in the file. */
  errorFor(problems: Problem[]): FileMistake;
}

const QUOTE_HINT = 'Put quotes around a value that starts with * or !.';

/** Where the key or item at `path` is written, or else the nearest one around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const step = path.at(-1);
  let node: unknown;
  if (isSeq(parent)) node = parent.items[Number(step)];
  if (isMap(parent)) {
    node = parent.items.find(({ key }) => isScalar(key) && String(key.value) === step)?.key;
  }
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

function findYamlMistake(document: Document): Mistake | undefined {
  // A warning counts too: YAML reads an unquoted `!glob` as a tag on an empty value.
  const [error] = [...document.errors, ...document.warnings];
  if (error?.code === 'MULTIPLE_DOCS') {
    return { offset: error.pos[0], message: 'a second YAML document starts here. Keep one.' };
  }
  if (error) {
    const hint = /TAG|ALIAS/.test(error.code) ? ` ${QUOTE_HINT}` : '';
    return { offset: error.pos[0], message: `not valid YAML: ${error.message}.${hint}` };
  }
  let mistake: Mistake | undefined;
  const anchors = new Map<string, unknown>();
  visit(document, {
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_, alias, path) {
      const target = anchors.get(alias.source);
      if (target && !path.some((around) => around === target)) return;
      const message = target
        ? `*${alias.source} stands inside the value that it repeats, which has no end. Remove it.`
        : `YAML reads *${alias.source} as an alias. ${QUOTE_HINT}`;
      mistake ??= { offset: alias.range?.[0] ?? 0, message };
    },
  });
  return mistake;
}

function findSyntaxMistake(
  text: string,
  document: Document,
  fileName: string,
): Mistake | undefined {
  const slip = findSlip(text, document);
  if (slip) return slip;
  const mistake = findYamlMistake(document);
  if (!mistake || !/\.json$/i.test(fileName)) return mistake;
  const { offset, cause } = readJsonText(text).mistake ?? {};
  if (offset === undefined) return { ...mistake, message: mistake.message.replace('YAML', 'JSON') };
  return { offset, message: `not valid JSON: ${cause}.` };
}

/** Keys whose values are typed or sent as text. */
const VERBATIM_KEY =
  /^(value|env|headers|params|storage|cookies|query|contains|includes|text|content)$/;

/** As numbers, the PIN 0123, the version 1.10 and a long id would each become another. */
function keepDigits(document: Document): void {
  const isVerbatim = (node: unknown): boolean =>
    isPair(node) && isScalar(node.key) && VERBATIM_KEY.test(String(node.key.value));
  visit(document, {
    Scalar(_, scalar, path) {
      const { value, source } = scalar;
      const isAltered = typeof value === 'number' && String(value) !== source;
      if (isAltered && path.some(isVerbatim)) scalar.value = source;
    },
  });
}

/** A key with nothing after it, as when its entries are commented out, is as good as absent. */
function withoutEmptyKeys(data: unknown, schema: z.ZodObject): unknown {
  if (typeof data !== 'object' || Array.isArray(data)) return data;
  const entries = Object.entries(data ?? {});
  return Object.fromEntries(
    entries.filter(([key, value]) => value !== null || !(key in schema.shape)),
  );
}

/** Reads YAML or JSON of any shape. Throws a FileMistake for wrong syntax. */
export function parseUnchecked(text: string, fileName: string): YamlFile<unknown> {
  const plain = withoutJsonComments(text);
  const excess = findExcess(plain);
  if (excess) {
    const line = text.slice(0, excess.offset).split('\n').length;
    throw new FileMistake(fileName, line, excess.message);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(plain, {
    lineCounter,
    merge: true,
    prettyErrors: false,
  });
  const errorAt = ({ offset, message }: Mistake): FileMistake =>
    new FileMistake(fileName, lineCounter.linePos(offset).line, message);
  const lineOf = (path: PropertyKey[]): number =>
    lineCounter.linePos(offsetOf(document, path)).line;
  const errorFor = (problems: Problem[]): FileMistake => {
    const mistakes = problems.map(({ path, message }) => ({
      offset: offsetOf(document, path),
      message,
    }));
    return errorAt(mistakes.reduce((first, next) => (next.offset < first.offset ? next : first)));
  };

  const syntaxMistake = findSyntaxMistake(text, document, fileName);
  if (syntaxMistake) throw errorAt(syntaxMistake);
  keepDigits(document);
  try {
    // The library counts the anchor too.
    return { data: document.toJS({ maxAliasCount: LIMITS.yamlAliases + 1 }), lineOf, errorFor };
  } catch (error) {
    if (error instanceof ReferenceError) throw errorAt({ offset: 0, message: TOO_MANY_ALIASES });
    throw errorAt({ offset: 0, message: `not valid YAML: ${messageOf(error)}.` });
  }
}

/** Throws a UsageError that names the file, the line and the remedy of the first mistake. */
export function parseYaml<Schema extends z.ZodObject>(
  text: string,
  fileName: string,
  format: Format<Schema>,
): YamlFile<z.output<Schema>> {
  const { data, lineOf, errorFor } = parseUnchecked(text, fileName);
  const { schema } = format;
  const result = schema.safeParse(withoutEmptyKeys(data, schema), { reportInput: true });
  if (!result.success) throw errorFor(explainIssues(result.error.issues, format));
  return { data: result.data, lineOf, errorFor };
}

/** Gives a file's bytes, by its path from the project's root. */
export type ReadBytes = (fileName: string) => Promise<Buffer>;

export function readFrom(root: string): ReadBytes {
  return (fileName) => readFile(join(root, fileName));
}

export async function readText(read: ReadBytes, fileName: string): Promise<string> {
  try {
    return decodeText(await read(fileName), { fatal: true });
  } catch (error) {
    const message = `${fileName} cannot be read (${messageOf(error)}). Save it as a UTF-8 text file.`;
    throw new FileMistake(fileName, undefined, message, { cause: error });
  }
}
