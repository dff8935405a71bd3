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

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isSame(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}
