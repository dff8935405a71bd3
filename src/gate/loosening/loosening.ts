import type { Change } from '../../change/change.ts';

/** One thing that a change removes from the gate, weakens or suppresses. */
export interface Loosening {
  /** Names the thing, whatever its value and its line. */
  subject: string[];
  /** What the thing has become. An approval holds while this stays the same. */
  value: unknown;
  message: string;
  /** On the head. Absent where the file is gone. */
  place?: { path: string; line: number };
}

/** A loosening within one key of the config. */
export interface KeyChange {
  /** Tells it from the others of its key. */
  item?: unknown;
  value?: unknown;
  /** Follows "The config". */
  deed: string;
  /** Where it is written, below the key. */
  at?: PropertyKey[];
}

/** Where a file first loses a line, or else first gains one. Undefined where it is gone. */
export async function firstChangedPlace(change: Change, path: string): Promise<Loosening['place']> {
  const files = change.files.filter((file) => file.path === path && file.blobs.head);
  if (files.length === 0) return undefined;
  const hunks = (await change.readHunks(files)).get(path) ?? [];
  const { head } = hunks.find(({ base }) => base.count > 0) ?? hunks[0] ?? {};
  const line = head && (head.count > 0 ? head.start : head.start - 1);
  return { path, line: line || 1 };
}
