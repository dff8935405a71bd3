/** With the empty line that follows it. */
export const sizeOf = (text: string): number => Buffer.byteLength(text) + 2;

/** The first items that fit together. */
export function firstWithin(maxBytes: number, items: string[]): string[] {
  let room = maxBytes;
  return items.filter((item) => {
    room -= sizeOf(item);
    return room >= 0;
  });
}
