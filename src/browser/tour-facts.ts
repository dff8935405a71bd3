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
