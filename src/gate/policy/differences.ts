// Compares the plain data of two versions of a policy.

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
