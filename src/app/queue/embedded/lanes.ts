import type { Job } from '../../jobs.ts';
import type { Progress } from '../policy.ts';

export interface Entry {
  job: Job;
  progress: Progress;
  superseded: boolean;
  /** It does not start before this time. */
  dueAt: number;
  /** Never stored: after a restart nothing is running. */
  isTaken: boolean;
}

/** The unfinished jobs, and which is next. `redis/script.ts` keeps the same order in Redis. */
export class Lanes {
  /** In the order in which they came. */
  readonly entries = new Map<string, Entry>();
  private readonly lanes = new Map<string, Entry[]>();
  /** For each weight, the installations in the order of their turns, with their lanes' first jobs. */
  private readonly lines: Record<Job['weight'], Map<number, Set<Entry>>> = {
    quick: new Map(),
    heavy: new Map(),
  };

  add(entry: Entry): void {
    const { id, lane: name, supersedes } = entry.job;
    const lane = this.lanes.get(name) ?? [];
    for (const earlier of supersedes === undefined ? [] : lane) {
      const value = earlier.job.supersedes;
      if (earlier.superseded || value === undefined || value === supersedes) continue;
      this.leaveLine(earlier);
      earlier.superseded = true;
      earlier.dueAt = 0;
    }
    lane.push(entry);
    this.lanes.set(name, lane);
    this.entries.set(id, entry);
    if (lane[0]) this.joinLine(lane[0]);
  }

  remove(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    this.leaveLine(entry);
    const lane = this.lanes.get(entry.job.lane) ?? [];
    lane.splice(lane.indexOf(entry), 1);
    if (lane[0]) this.joinLine(lane[0]);
    else this.lanes.delete(entry.job.lane);
  }

  take(weight: Job['weight']): Entry | undefined {
    const lines = this.lines[weight];
    const now = Date.now();
    for (const [installation, line] of lines) {
      for (const entry of line) {
        if (entry.isTaken || entry.dueAt > now) continue;
        entry.isTaken = true;
        lines.delete(installation);
        lines.set(installation, line);
        return entry;
      }
    }
    return undefined;
  }

  private linesOf(entry: Entry): Map<number, Set<Entry>> {
    return this.lines[entry.superseded ? 'quick' : entry.job.weight];
  }

  private joinLine(entry: Entry): void {
    const lines = this.linesOf(entry);
    const { installation } = entry.job;
    lines.set(installation, (lines.get(installation) ?? new Set<Entry>()).add(entry));
  }

  private leaveLine(entry: Entry): void {
    const lines = this.linesOf(entry);
    const line = lines.get(entry.job.installation);
    line?.delete(entry);
    if (line?.size === 0) lines.delete(entry.job.installation);
  }
}
