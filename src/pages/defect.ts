import type { StackFrame } from '../browser/log.ts';
import type { Annotation } from '../images/annotation.ts';
import type { Range } from '../probe/plan.ts';
import type { State } from '../probe/stage.ts';
import type { Location, Severity } from '../report/schema.ts';

/** Where a defect was confirmed, and so can be seen again. */
export interface Witness {
  width: number;
  track: string;
}

/** One defect on one page: a view of a finding. */
export interface Defect {
  rule: string;
  key: string;
  /** Defects that share this are one finding. */
  group: string;
  /** A new page's defect is old if other pages' old defects have all of these. */
  likenesses: string[];
  status: 'new' | 'existing';
  severity: Severity;
  message: string;
  advice: string;
  route: string;
  variant?: string;
  /** Absent for the page at rest. */
  state?: State;
  widths: Range[];
  selector?: string;
  /** The worst amount, for comparing a new page's defects with other pages' old ones. */
  amount: number;
  /** Of a visual change: hashes of what its elements have changed into. */
  outcomes?: string[];
  /** The groups of other defects on its page, which it tells in their place. */
  standsFor?: string[];
  /** One of those, which blame can measure again. */
  blamedAs?: Defect;
  /** Where it is known without blame. */
  location?: Location;
  witness?: Witness;
  frame?: StackFrame;
  /** Its frames in the site's own files, innermost first. */
  stack?: StackFrame[];
  picture?: Annotation;
}
