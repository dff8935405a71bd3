// The largest input that Lookgate takes. docs/limits.md states each, and bench/limits.js tries them.

export const MEGABYTE: number = 1024 * 1024;

export const LIMITS = {
  changedFiles: 50_000,
  diffLines: 1_000_000,
  /** Where GitHub starts to warn. */
  fileMegabytes: 50,
  /** A syntax tree takes a hundred times the memory of its text. */
  codeMegabytes: 5,
  /** About an hour on two cores, if the change reaches them all. */
  pages: 1000,
  elements: 50_000,
  pageHeightPx: 1_000_000,
  /** Of a site's or another origin's answer that Lookgate fetches itself, once decompressed. */
  responseMegabytes: 100,
  /** A 2x export of a page of 1440 by 17,000 px. */
  designMegapixels: 100,
  designMegabytes: 200,
  posterMegapixels: 50,
  reportPictureMegabytes: 10,
  reportMegabytes: 32,
  reportFindings: 20_000,
  /** These hold for the config, and for each rule file, contract and poster spec. */
  yamlMegabytes: 1,
  yamlDepth: 100,
  yamlKeys: 5000,
  yamlAliases: 1000,
} as const;

/** With commas between the thousands, whatever the machine's language. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
