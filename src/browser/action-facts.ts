// The plain data that crosses between a page and Node when a visitor acts on it.

/** A control that may open something. */
export interface Opener {
  label: string;
  /** Its tag and those of its ancestors. */
  place: string;
  /** ARIA, its tag or a toggle attribute says that it opens something. */
  isDeclared: boolean;
  /** What it opens is on the page already, and it names that. */
  hasPanel: boolean;
  /** Itself first, then its parts, its panel, and what those lie in. */
  markup: string[];
  /** Without words, if others can speak for it: new colours read alike where this is the same. */
  shape?: string[];
}

export interface Openers {
  openers: Opener[];
  /** The markup of what is hidden and is no opener's panel. */
  strays: string[];
  /** The page's own style sheets and scripts, which have no address. */
  styles: string[];
  scripts: string[];
}

/** Where selectors can match, now or once something is open. */
export interface Reach {
  byOpener: string[][];
  /** Those that match what is hidden and is no opener's panel. */
  ofStrays: string[];
  unmatched: string[];
}

export interface Opening {
  count: number;
  /** One of the selectors matches in it or around it. */
  isStyled: boolean;
  /** Its texts and class attributes. */
  words: string[];
}

/** What an action asks of its element. */
export type Needs = 'rendered' | 'visible' | 'enabled' | 'editable' | 'hover' | 'click';

/** Which of the matches to act on, and where on the screen. An obstacle follows the target's name. */
export type Aim = { match: number; x: number; y: number } | { obstacle: string };

/** What to read of an element, besides what is always read. */
export interface Inquiry {
  property?: string;
  /** Comes back as the browser would compute it. */
  value?: string;
  cover?: boolean;
}

/** Of the first match that shows, or else of the first. */
export interface Inspection {
  count: number;
  /** Its place among the matches. */
  match: number;
  /** Its index in the next scene. */
  element?: number;
  shows: boolean;
  text: string;
  children: number;
  /** By how much its content exceeds it. */
  overflow: { x: number; y: number };
  style?: { actual: string; wanted?: string };
  /** Of some points on it: at how many something else is on top, and at how many it is itself. */
  cover?: { points: number; covered: number; own: number; by?: number };
}

/** What the in-page script offers for the matches of a locator. */
export interface ElementApi<Node = never> {
  /** A key for each match, by which the tour knows it. */
  tourKeys(matches: Node[]): number[];
  aim(matches: Node[], needs: Needs): Aim;
  indexes(matches: Node[]): number[];
  inspect(matches: Node[], inquiry: Inquiry): Inspection | null;
  /** Keeps one for a script: the first that shows, or else the first. */
  choose(matches: Node[]): void;
  hasOption(matches: Node[], valueOrLabel: string): boolean;
  scroll(matches: Node[], to: { x?: number; y?: number }): void;
}
