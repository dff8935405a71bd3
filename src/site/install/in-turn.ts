const latest = new Map<string, Promise<unknown>>();

/** Runs work with equal keys one after another, so that the second finds what the first cached. */
export function inTurn<T>(key: unknown, work: () => Promise<T>): Promise<T> {
  const name = JSON.stringify(key);
  const result = (latest.get(name) ?? Promise.resolve()).then(work, work);
  latest.set(name, result);
  return result.finally(() => {
    if (latest.get(name) === result) latest.delete(name);
  });
}
