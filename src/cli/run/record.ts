import { relative } from 'node:path';
import { type RecordOptions, record } from '../../gate/record.ts';

export async function runRecord(url: string, options: Omit<RecordOptions, 'url'>): Promise<void> {
  const { path, requests, pages } = await record({ ...options, url });
  process.stdout.write(
    `Wrote ${relative(process.cwd(), path)} (pages: ${pages}, calls for data: ${requests}).\n` +
      'Cookies, passwords and tokens are left out. Read it for personal data before you commit it.\n',
  );
}
