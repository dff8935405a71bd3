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

/** The same text for equal data, in whatever order its keys were written. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) => {
    if (!isRecord(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isSame(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** The items that `others` lacks. */
export function missingFrom<T>(others: T[], items: T[]): T[] {
  const known = new Set(others.map(canonical));
  return items.filter((item) => !known.has(canonical(item)));
}

/** The keys at which two objects differ. */
export function changedKeys<T extends object>(before: T, after: T): (keyof T & string)[] {
  const keys = Object.keys({ ...before, ...after }) as (keyof T & string)[];
  return keys.filter((key) => !isSame(before[key], after[key]));
}

/** The globs by which `after` covers more: those that it adds, and the exceptions that it drops. */
export function wideningGlobs(before: string[], after: string[]): string[] {
  return [
    ...missingFrom(before, after).filter((glob) => !glob.startsWith('!')),
    ...missingFrom(after, before).filter((glob) => glob.startsWith('!')),
  ];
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
