/** The first `limit`. Adds a line to `leftOut` where there are more. */
export function keepSome<T>(items: T[], limit: number, noun: string, leftOut: string[]): T[] {
  const more = items.length - limit;
  if (more > 0) leftOut.push(`${more} more ${noun}${more === 1 ? '' : 's'}`);
  return items.slice(0, limit);
}
