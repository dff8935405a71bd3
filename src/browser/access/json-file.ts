import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { decodeText } from '../../config/text.ts';
import { messageOf } from '../../report/errors.ts';

export async function readJson(path: string, name: string): Promise<unknown> {
  const bytes = await readFile(path);
  let text: string;
  try {
    text = decodeText(bytes, { fatal: true });
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8`);
  }
  return parseJson(text, name);
}

/** The parser's own message quotes the text, which may be a secret. */
export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position && ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new Error(
      `${name} is not valid JSON${line ?? ''}. Look for a missing bracket or quote, a comment or a trailing comma`,
    );
  }
}

export function validate<T>(schema: z.ZodType<T>, data: unknown, name: string, remedy: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = issue?.path.length ? `, at ${issue.path.join('.')}` : '';
  throw new Error(`${name}${place}: ${issue?.message}. ${remedy}`);
}

/** What the text holds, if it is JSON. */
export function tryJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}
