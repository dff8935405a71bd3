/** Lets tasks run side by side, but for those that must be alone. First come, first served. */
export class Floor {
  private lastAlone: Promise<unknown> = Promise.resolve();
  private readonly present = new Set<Promise<unknown>>();

  async run<T>(alone: boolean, task: () => Promise<T>): Promise<T> {
    const result = Promise.allSettled(alone ? this.present : [this.lastAlone]).then(task);
    if (alone) this.lastAlone = result;
    this.present.add(result);
    try {
      return await result;
    } finally {
      this.present.delete(result);
    }
  }
}
