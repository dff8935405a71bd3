import type { Readable } from 'node:stream';

/** One version of an object: its parts never come from two saves. */
export interface ShelfObject {
  /** `length` is above zero, and the range lies within the object. */
  read(start: number, length: number): Promise<Readable>;
  close(): Promise<void>;
}

/** Where packed reports lie: a folder or a bucket. */
export interface Shelf {
  /** For messages. */
  place: string;
  /** All or nothing. */
  put(name: string, content: Buffer): Promise<void>;
  open(name: string): Promise<ShelfObject | undefined>;
  /** Deletes what was put before `time`, and counts it. */
  deleteBefore(time: number): Promise<number>;
}
