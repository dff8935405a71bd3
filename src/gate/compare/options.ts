export interface CompareOptions {
  /** An HTML file, an address, a link to a Figma node, Figma's saved JSON, or an image. */
  design: string;
  /** An HTML file or an address. */
  page: string;
  /** The part of the page, and of an HTML design in which it matches. Default: the whole. */
  selector?: string;
  /** The part of the design: a selector, or the name or id of a Figma layer. */
  designSelector?: string;
  /** Of the viewport. Default: that of a Figma frame or an image of the whole page, else 1280. */
  width?: number;
  /** The web root of the HTML files inside it. Default: a file's own folder. */
  root?: string;
  /** A file in which to keep the JSON of a Figma link. */
  save?: string;
  cwd?: string;
  /** The debugging address of your own browser, whose login the pages then have. */
  cdp?: string;
  /** The folder for the report. Default: `.lookgate/out`. */
  out?: string;
}
