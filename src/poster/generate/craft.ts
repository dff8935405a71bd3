import type { Report } from '../../report/schema.ts';

export interface Work {
  /** What was checked, as it is to be saved. */
  content: string;
  report: Report;
}

/** An answer after its checks. */
export interface Checked {
  /** Absent where the answer could not be rendered. */
  work?: Work;
  /** Faults that no Report holds. Any of them fails the attempt. */
  problems: string[];
}

/** What differs between writing a poster and writing a page. */
export interface Craft {
  /** The name of the result's file. */
  file: string;
  instructions: string;
  /** Leaves its Report and pictures in `folder`. */
  check(answer: string, folder: string): Promise<Checked>;
  /** An answer made of the brief's own words. */
  fallback(): string;
  /** A picture of a work that was checked in `folder`. */
  photograph(work: Work, folder: string): Promise<Buffer>;
}
