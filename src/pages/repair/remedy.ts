// What the search for a repair works with. `plugs.ts` lists who proposes and who writes.

import type { Box, Scene } from '../../browser/scene.ts';
import type { Tab } from '../../browser/tab.ts';
import type { StyleDifference } from '../../probe/blame/css.ts';
import type { Difference } from '../../probe/blame/difference.ts';
import type { LoadedFile } from '../../probe/blame/files.ts';
import type { Sources } from '../../probe/blame/sources.ts';
import type { Edit, Location } from '../../report/schema.ts';
import type { Defect } from '../defect.ts';
import type { Sighting } from '../sightings.ts';

/** A declaration or a query that the change wrote or deleted, in a style sheet as it is served. */
export interface StyleChange extends StyleDifference {
  file: LoadedFile;
  /** In the source, which for a built sheet is another file. */
  location?: Location;
  /** The boxes that its selector matches, or whose pseudo-element it styles. */
  boxes: Box[];
  isBlamed: boolean;
}

/** A file of the repository that the page loads just as it is written. */
export interface PageFile {
  url: string;
  path: string;
  text: string;
  type: 'Document' | 'Stylesheet';
}

/** All that is known of one defect. */
export interface Case {
  defect: Defect;
  /** The defect in `head`. */
  sighting: Sighting;
  head: Scene;
  base?: Scene;
  /** Shows `head` while remedies are proposed and written. Leave it as it is. */
  tab: Tab;
  /** What blame found, if anything. */
  culprit?: Difference;
  /** The blamed one first, then the nearest to the defect. */
  changes: StyleChange[];
  /** Those that a fix may edit, in the order of loading: no build output and no library. */
  files: PageFile[];
  sources: Sources;
  /** The first width of each of the project's layouts, ascending. */
  breakpoints: number[];
  /** The widths that are checked. */
  range: [number, number];
}

/** Inclusive viewport widths. A missing end is open. */
export interface Widths {
  from?: number;
  to?: number;
}

/** A change of style that may end a defect, in no file's idiom yet. */
export interface Remedy {
  box: Box;
  /** All that it restyles, which includes the box. `selectorFor` gives the usual one. */
  selector: string;
  /** Values by CSS property, such as `{ 'max-width': '612px' }`. */
  set: Record<string, string>;
  /** The same for the box's children. Only a style sheet can say it. */
  children?: Record<string, string>;
  /** The author's declaration that gives way to `set`. It may be of another property. */
  replaces?: { property: string; value: string };
  /** The queries around the author's rule that it belongs in, outermost first. */
  within?: string[];
  /** Absent for every width. */
  widths?: Widths;
  /** From 1, for what a developer would try first, to about 5 for a last resort. */
  cost: number;
}

/** A repair as it would be committed. */
export interface Attempt {
  summary: string;
  edits: Edit[];
  /**
   * Stands in for the edits in the live page, where they are not of the case's `files` and so
   * need a build. `cssOf` gives it for a remedy.
   */
  css?: string;
  /** It confines the author's rule, which is a revert unless that still styles something there. */
  keeps?: { selector: string; widths: Widths };
  /** Added to its remedy's. Below 0 for the way that the project itself would write it. */
  cost: number;
}

type Eventually<T> = T | Promise<T>;

/** Gives nothing for a rule that it does not know. */
export type Proposer = (found: Case) => Eventually<Remedy[]>;
/** Gives nothing where its idiom is not the project's, or cannot say the remedy. */
export type Writer = (remedy: Remedy, found: Case) => Eventually<Attempt[]>;
/** Proposes edits that are no one remedy, such as another query or another class. */
export type Rewriter = (found: Case) => Eventually<Attempt[]>;
