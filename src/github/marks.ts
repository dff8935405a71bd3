// What we store on GitHub stands in an HTML comment at the very start of a text. No user's text
// can stand there, wherever else it is quoted.

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { z } from 'zod';

const MARK = /^<!-- lookgate:(\w+) v1 ([A-Za-z0-9+/=]+) -->/;
const MAX_DATA_BYTES = 64 * 1024 * 1024;

export interface Mark<Data> {
  write(data: Data): string;
  /** Undefined where the text does not start with a whole mark of this kind. */
  read(text: string): Data | undefined;
}

export function hasMark(text: string): boolean {
  return text.startsWith('<!-- lookgate:');
}

export function defineMark<Data>(kind: string, schema: z.ZodType<Data>): Mark<Data> {
  return {
    write(data) {
      const packed = deflateRawSync(JSON.stringify(data)).toString('base64');
      return `<!-- lookgate:${kind} v1 ${packed} -->`;
    },
    read(text) {
      const [, found, packed = ''] = MARK.exec(text) ?? [];
      if (found !== kind) return undefined;
      try {
        const bytes = Buffer.from(packed, 'base64');
        const json = inflateRawSync(bytes, { maxOutputLength: MAX_DATA_BYTES }).toString();
        return schema.parse(JSON.parse(json));
      } catch {
        return undefined;
      }
    },
  };
}
