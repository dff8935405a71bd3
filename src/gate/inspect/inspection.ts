// What `inspect` takes and gives: plain data, short enough for a model to read.

import type { z } from 'zod';
import type { ElementView } from '../../browser/tour-facts.ts';
import type { actionSchema } from '../../contract/format.ts';
import type { OnProgress } from '../../report/schema.ts';

export interface InspectOptions {
  /** An address, an HTML file, a folder, or a route of the project's own site, such as `/pricing`. */
  target: string;
  cwd?: string;
  /** The web root of a file, folder or route. */
  root?: string;
  /** Which of the project's apps a route belongs to. Default: the first. */
  app?: string;
  /** Default: 1280. */
  width?: number;
  height?: number;
  /** Selectors, or names of remembered ones. Default: landmarks, headings and controls. */
  selectors?: string[];
  /** CSS properties. Default: with `selectors`, those that matter to each element. */
  styles?: string[];
  /** Names of lists of steps in the notes. They run before `actions`. */
  steps?: string[];
  /** As in a contract. */
  actions?: z.input<typeof actionSchema>[];
  /** The address of a running browser to attach to. */
  cdp?: string;
  /** The folder for the picture. Default: `.lookgate/out`. */
  out?: string;
  onProgress?: OnProgress;
}

export interface InspectedElement extends ElementView {
  /** As on the picture. */
  number: number;
  /** Matches this element alone, and works in a contract. */
  selector: string;
  /** The selector rests on a position, for want of anything better. */
  fragile?: true;
}

export interface RememberedSelector {
  name: string;
  selector: string;
  desc?: string;
  /** The steps that bring it onto the page. */
  after?: string;
  /** `stale` matches nothing any more. `unchecked` needs steps that did not run. */
  state: 'ok' | 'stale' | 'unchecked';
  matches: number;
  /** Its file and line. */
  at: string;
}

export interface PageNotes {
  selectors: RememberedSelector[];
  quirks: string[];
  steps: { name: string; actions: z.output<typeof actionSchema>[]; at: string }[];
  /** Mistakes in the notes, each with its file and line. */
  problems: string[];
}

export interface Inspection {
  /** Where the page ended up. Only a route, where Lookgate itself served it. */
  url: string;
  title: string;
  status: number;
  viewport: { width: number; height: number };
  /** The size of all that can be scrolled to. */
  page: { width: number; height: number };
  /** Why an action could not be done. The rest describes the page as it was then. */
  failedAction?: string;
  elements: InspectedElement[];
  /** The selectors that gave no element. */
  unmatched: { selector: string; reason: string }[];
  console: { level: string; text: string; at?: string }[];
  failedRequests: { request: string; reason: string }[];
  /** Absent where the project has no note for the page. */
  notes?: PageNotes;
  /** What there is more of than is told here. */
  leftOut: string[];
  /** The path of a PNG. */
  picture: string;
}
