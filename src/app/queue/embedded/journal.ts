import { existsSync } from 'node:fs';
import { constants, type FileHandle, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Logger } from 'pino';
import { decodeJournal, encodeLine, HEADER } from './journal-format.ts';

/** The file is rewritten when it is this much larger than twice what it had to hold. */
const SLACK_BYTES = 4 * 1024 * 1024;
const CHUNK_LENGTH = 256 * 1024;
const REWRITE = constants.O_CREAT | constants.O_TRUNC | constants.O_WRONLY | constants.O_APPEND;

/** What the records add up to. It only ever sees records that are on the disk. */
export interface Journalled<T> {
  apply(record: T): void;
  snapshot(): Iterable<T>;
}

interface Write<T> {
  record: T;
  line: string;
  resolve(): void;
  reject(error: unknown): void;
}

export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

function* chunksOf(records: Iterable<unknown>): Generator<string> {
  let chunk = HEADER;
  for (const record of records) {
    chunk += encodeLine(record);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Replaces the file in one step, and returns the new one, open for appending. */
async function rewrite(path: string, records: Iterable<unknown>) {
  const draft = `${path}.new`;
  const file = await open(draft, REWRITE, 0o600);
  try {
    for (const chunk of chunksOf(records)) await file.appendFile(chunk);
    await file.sync();
    const { size } = await file.stat();
    await rename(draft, path);
    return { file, size };
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw error;
  }
}

/** An append-only file. Records that arrive during one sync share the next. */
export class Journal<T> {
  private readonly path: string;
  private readonly state: Journalled<T>;
  private readonly log: Logger;
  private file!: FileHandle;
  private length = 0;
  private compactAt = SLACK_BYTES;
  /** The file may have a torn end, or a name that is not yet on the disk. */
  private needsRepair = true;
  private waiting: Write<T>[] = [];
  private writing?: Promise<void>;
  private isClosed = false;
  hasFailed = false;

  constructor(path: string, state: Journalled<T>, log: Logger) {
    this.path = path;
    this.state = state;
    this.log = log;
  }

  async open(): Promise<void> {
    const { path } = this;
    if (!existsSync(path)) await (await rewrite(path, [])).file.close();
    const { records, length, damagedLines } = decodeJournal(await readFile(path), path);
    if (damagedLines > 0) this.log.error({ path, damagedLines }, 'Skipped damaged queue records');
    for (const record of records) this.state.apply(record as T);
    await rm(`${path}.new`, { force: true });
    this.length = length;
    this.file = await open(path, 'a');
  }

  append(record: T): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error('The queue is closed.');
      this.waiting.push({ record, line: encodeLine(record), resolve, reject });
      this.writing ??= this.writeAll();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.writing;
    await this.file.close();
  }

  private async writeAll(): Promise<void> {
    while (this.waiting.length > 0) {
      await this.commit(this.waiting.splice(0));
      if (this.length > this.compactAt) await this.compact();
    }
    this.writing = undefined;
  }

  private async commit(batch: Write<T>[]): Promise<void> {
    const bytes = Buffer.from(batch.map((write) => write.line).join(''));
    try {
      if (this.needsRepair) await this.repair();
      await this.file.appendFile(bytes);
      await this.file.datasync();
    } catch (error) {
      this.hasFailed = true;
      this.needsRepair = true;
      // If this fails too, it is tried again before the next write.
      await this.repair().catch(() => undefined);
      for (const write of batch) write.reject(error);
      return;
    }
    this.hasFailed = false;
    this.length += bytes.length;
    for (const write of batch) {
      this.state.apply(write.record);
      write.resolve();
    }
  }

  private async repair(): Promise<void> {
    await this.file.truncate(this.length);
    await syncFolder(dirname(this.path));
    this.needsRepair = false;
  }

  private async compact(): Promise<void> {
    try {
      const { file, size } = await rewrite(this.path, this.state.snapshot());
      const old = this.file;
      this.file = file;
      this.length = size;
      this.needsRepair = true;
      this.compactAt = 2 * size + SLACK_BYTES;
      await old.close();
    } catch (error) {
      this.compactAt = this.length + SLACK_BYTES;
      this.log.warn({ err: error }, 'Could not compact the queue');
    }
  }
}
