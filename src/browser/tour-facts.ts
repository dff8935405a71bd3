// The plain data that crosses between a page and Node when its elements are listed for a reader.

export interface ElementView {
  tag: string;
  role?: string;
  /** Its label or its words, shortened. */
  text?: string;
  /** What a field holds. Never a password. */
  value?: string;
  /** Such as `hidden`, `disabled`, `expanded`, or `new` for what the actions brought. */
  states?: string[];
  /** In CSS pixels from the page's top left corner. */
  box: { x: number; y: number; width: number; height: number };
  styles?: Record<string, string>;
}

export interface Candidate {
  selector: string;
  /** The page could tell by itself that it matches this element alone. */
  isProved: boolean;
  isFragile: boolean;
}

/** An element, with the selectors to try for it, best first. */
export interface Stop {
  key: number;
  view: ElementView;
  candidates: Candidate[];
}

interface Overview {
  keys: number[];
  /** How many more there are of each role. */
  others: Record<string, number>;
  hiddenControls: number;
  frames: number;
}

/** What the in-page script offers for listing elements, which it knows by their keys. */
export interface TourApi {
  /** What shows later and does not now is `new`. */
  rememberShown(): void;
  overview(limit: number): Overview;
  /** The first that show, and then the first that do not. */
  foremostKeys(keys: number[], limit: number): number[];
  describeStops(keys: number[], styles: string[] | 'telling'): Stop[];
  pageFacts(): { title: string; url: string; width: number; height: number };
  /**
   * Draws the numbers of those that are in sight, and returns them. If `seeks`, it first scrolls to
   * the first one, and draws also those that lie under something else.
   */
  markStops(marks: { key: number; number: number }[], seeks: boolean): number[];
}
