import { crc32 } from 'node:zlib';
import { UsageError } from '../../../report/errors.ts';

export const HEADER = 'lookgate-queue 1\n';

const SUM_LENGTH = 8;

function checksum(text: string): string {
  return crc32(text).toString(16).padStart(SUM_LENGTH, '0');
}

export function encodeLine(record: unknown): string {
  const json = JSON.stringify(record);
  return `${checksum(json)} ${json}\n`;
}

interface Contents {
  records: unknown[];
  /** Where the last whole line ends. What follows is a write that was cut off. */
  length: number;
  damagedLines: number;
}

export function decodeJournal(bytes: Buffer, path: string): Contents {
  if (bytes.toString('utf8', 0, HEADER.length) !== HEADER) {
    throw new UsageError(
      'queue-version',
      `${path} is not a queue that this version of Lookgate can read. ` +
        'Run the version that wrote it, or move the file away to start with an empty queue.',
    );
  }
  const contents: Contents = { records: [], length: HEADER.length, damagedLines: 0 };
  for (;;) {
    const end = bytes.indexOf('\n', contents.length);
    if (end === -1) return contents;
    const line = bytes.toString('utf8', contents.length, end);
    const json = line.slice(SUM_LENGTH + 1);
    if (json && line.startsWith(checksum(json))) contents.records.push(JSON.parse(json));
    else contents.damagedLines++;
    contents.length = end + 1;
  }
}
