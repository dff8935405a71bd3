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
  /** Those that pause outside their lanes. */
  private readonly aside = new Set<Entry>();
  /** For each weight, the installations in the order of their turns, with their lanes' first jobs. */
  private readonly lines: Record<Job['weight'], Map<number, Set<Entry>>> = {
    quick: new Map(),
    heavy: new Map(),
  };

  add(entry: Entry): void {
    this.entries.set(entry.job.id, entry);
    if (entry.progress.isAside) {
      this.aside.add(entry);
      return;
    }
    this.supersedeBy(entry.job);
    this.joinLane(entry);
  }

  remove(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    if (!this.aside.delete(entry)) this.leaveLane(entry);
  }

  setAside(entry: Entry): void {
    if (!this.aside.has(entry)) this.leaveLane(entry);
    this.aside.add(entry);
  }

  take(weight: Job['weight']): Entry | undefined {
    const lines = this.lines[weight];
    const now = Date.now();
    for (const entry of this.aside) {
      if (entry.dueAt > now) continue;
      this.aside.delete(entry);
      this.joinLane(entry);
    }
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

  private supersedeBy({ lane, supersedes }: Job): void {
    if (supersedes === undefined) return;
    for (const earlier of this.lanes.get(lane) ?? []) {
      const value = earlier.job.supersedes;
      if (earlier.superseded || value === undefined || value === supersedes) continue;
      this.leaveLine(earlier);
      earlier.superseded = true;
      earlier.dueAt = 0;
    }
  }

  private joinLane(entry: Entry): void {
    const lane = this.lanes.get(entry.job.lane) ?? [];
    lane.push(entry);
    this.lanes.set(entry.job.lane, lane);
    this.joinLine(lane[0] ?? entry);
  }

  private leaveLane(entry: Entry): void {
    this.leaveLine(entry);
    const lane = this.lanes.get(entry.job.lane) ?? [];
    lane.splice(lane.indexOf(entry), 1);
    if (lane[0]) this.joinLine(lane[0]);
    else this.lanes.delete(entry.job.lane);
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
