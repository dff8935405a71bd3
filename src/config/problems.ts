import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import { type JsonSchema, toJsonSchema } from './json-schema.ts';

type Path = PropertyKey[];
type Issue = z.core.$ZodIssue;

/** One mistake in a file, in words, with the place of the key or list item that holds it. */
export interface Problem {
  path: Path;
  message: string;
}

/** A kind of file that users write. */
export interface Format<Schema extends z.ZodObject = z.ZodObject> {
  /** What messages call such a file, as in "the config". */
  name: string;
  schema: Schema;
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'keys with values',
  string: 'text',
};

/** Words that other tools use for `off`, and that no edit distance would lead there. */
const MEANS_OFF = /^(false|no|none|0|disabled?|ignore)$/i;

function nearest(word: string, candidates: string[]): string | undefined {
  if (MEANS_OFF.test(word) && candidates.includes('off')) return 'off';
  const typed = word.toLowerCase();
  const cost = (candidate: string): number => {
    const right = candidate.toLowerCase();
    const edits = distance(typed, right) / Math.max(typed.length, right.length);
    // One word inside the other, as in `directory` and `dir`, is nearer than the edits suggest.
    return right.includes(typed) || typed.includes(right) ? edits / 2 : edits;
  };
  return candidates.toSorted((a, b) => cost(a) - cost(b))[0];
}

export function suggest(word: string, candidates: string[]): string {
  const best = nearest(word, candidates);
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}

function nameOf(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').replace(/^\./, '');
}

function alternativesOf(schema: unknown): JsonSchema[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { anyOf } = schema as JsonSchema;
  return anyOf ? anyOf.flatMap(alternativesOf) : [schema as JsonSchema];
}

/** Every shape that is allowed at a place in the file. */
function shapesAt(path: Path, format: Format): JsonSchema[] {
  let shapes = [toJsonSchema(format.schema)];
  for (const step of path) {
    shapes = shapes.flatMap((shape) => {
      if (typeof step === 'number') return alternativesOf(shape.items);
      return alternativesOf(shape.properties?.[String(step)] ?? shape.additionalProperties);
    });
  }
  return shapes;
}

function choicesOf(shape: JsonSchema): string[] {
  return (shape.enum ?? (shape.const === undefined ? [] : [shape.const])).map(String);
}

function describeShape(shape: JsonSchema): string[] {
  const choices = choicesOf(shape);
  if (choices.length > 0) return choices;
  if (shape.required) return [`{ ${shape.required.map((key) => `${key}: ...`).join(', ')} }`];
  return [shape.type].flat().map((type) => TYPE_NAMES[String(type)] ?? 'a value');
}

function describeValue(value: unknown): string {
  if (value === null) return 'empty (quote a value that starts with #)';
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' ? 'keys with values' : JSON.stringify(value);
}

function wrongKey(parent: Path, key: string, format: Format): Problem {
  const path = [...parent, key];

  const keys = shapesAt(parent, format).flatMap((shape) => Object.keys(shape.properties ?? {}));
  const place = parent.length > 0 ? ` in ${nameOf(parent)}` : '';
  return { path, message: `unknown key "${key}"${place}.${suggest(key, keys)}` };
}

function wrongValue(path: Path, value: unknown, format: Format): Problem {
  const name = nameOf(path) || format.name;
  if (value === undefined) {
    const parent = nameOf(path.slice(0, -1)) || format.name;
    return { path, message: `${parent} needs "${String(path.at(-1))}".` };
  }

  const shapes = shapesAt(path, format);
  const allowed = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    shapes.flatMap(describeShape),
  );
  const word = typeof value === 'object' ? '' : String(value);
  // Where keys are allowed too, as in `app: dist`, a far word is no misspelt choice.
  const choices = shapes.flatMap(choicesOf).filter((choice) => {
    return shapes.length === 1 || MEANS_OFF.test(word) || distance(word.toLowerCase(), choice) < 2;
  });
  const wantsNumber = shapes.some(({ type }) => type === 'number' || type === 'integer');
  const isQuotedNumber = wantsNumber && typeof value === 'string' && /^\d+(\.\d+)?$/.test(value);
  const spelling = word === '' ? '' : suggest(word, choices);
  const hint = isQuotedNumber ? ' Remove the quotes.' : spelling;
  return { path, message: `${name} must be ${allowed}, but is ${describeValue(value)}.${hint}` };
}

function outOfRange(path: Path, issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Problem {
  const name = nameOf(path);
  if (issue.code === 'too_big')
    return { path, message: `${name} must be ${issue.maximum} or less.` };
  const isLength = issue.origin === 'string' || issue.origin === 'array';
  const limit = isLength ? 'not be empty' : `be ${issue.minimum} or more`;
  return { path, message: `${name} must ${limit}.` };
}

/** Whether a union's branch took the value's type and objects only to something inside it. */
function fitsOutside(issues: Issue[]): boolean {
  const mismatches = ['invalid_type', 'invalid_value'];
  return !issues.some((issue) => issue.path.length === 0 && mismatches.includes(issue.code));
}

/** Puts zod's issues into words. Wrong keys come first: a misspelt key is also a missing one. */
export function explainIssues(issues: Issue[], format: Format, parent: Path = []): Problem[] {
  const keyIssues = issues.filter((issue) => issue.code === 'unrecognized_keys');
  return (keyIssues.length > 0 ? keyIssues : issues).flatMap((issue) => {
    const path = [...parent, ...issue.path];
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.map((key) => wrongKey(path, key, format));
      case 'invalid_union': {
        const branch = issue.errors.find(fitsOutside);
        return branch ? explainIssues(branch, format, path) : wrongValue(path, issue.input, format);
      }
      case 'invalid_type':
      case 'invalid_value':
        return wrongValue(path, issue.input, format);
      case 'invalid_key':
        return explainIssues(issue.issues, format, path);
      case 'too_big':
      case 'too_small':
        return outOfRange(path, issue);
      default:
        return { path, message: `${nameOf(path)}: ${issue.message}.` };
    }
  });
}
