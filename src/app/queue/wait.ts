/** Waits until the promise settles either way, or the time is up. True if it settled. */
export async function waitAtMost(
  promise: Promise<unknown>,
  limitMs: number,
  { ref } = { ref: true },
): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((resolve) => {
    timer = setTimeout(resolve, limitMs);
    if (!ref) timer.unref();
  });
  const settled = await Promise.race([Promise.allSettled([promise]), limit]);
  clearTimeout(timer);
  return settled !== undefined;
}
