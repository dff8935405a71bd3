// Gives each finding the lines that it is about, so that a report can be read with no checkout.

import { shorten } from '../output/plain.ts';
import { readRegularFile } from '../output/read-pictures.ts';
import { MEGABYTE } from '../report/limits.ts';
import { groupBy } from '../report/lists.ts';
import type { Finding, Location } from '../report/schema.ts';
import { MASK, maskSecrets, SECRET_RULE } from '../review/secrets.ts';

/** The contents of those paths that are files, as the findings saw them. */
export type ReadSources = (paths: string[]) => Promise<Map<string, Buffer>>;

const NEIGHBOURS = 2;
const MAX_OWN_LINES = 8;
const MAX_COLUMNS = 200;
const MAX_FILE_BYTES = 2 * MEGABYTE;
/** A project's own scanner may know secrets that our masking does not. */
const ABOUT_SECRETS = /secret|credential|password|api.?key|(git|better)leaks|trufflehog/i;
const HOLDS_SECRETS = /(^|\/)\.(env(\.[^/]*)?|envrc|npmrc|netrc|pypirc)$|\.(env|pem|key)$/i;
/** Quoted text that is given to a name such as `password`. Only the name shows that it is a secret. */
const NAMED_SECRET =
  /((?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret)[-_]?key|authorization)["']?\s{0,40}(?::\s?string\s?=|=>|:=|[:=])\s{0,40}(["'`]))(?:(?!\2|\$\{).){6,}/gi;
const JWT = /\beyJ[\w-]{1,500}\.eyJ[\w-]+\.[\w-]+/g;

/** For a run that has no change, whose paths start at `root`. */
export function onDisk(root: string): ReadSources {
  return async (paths) => {
    const contents = new Map<string, Buffer>();
    for (const path of paths) {
      const content = await readRegularFile(root, path, MAX_FILE_BYTES).catch(() => undefined);
      if (content) contents.set(path, content);
    }
    return contents;
  };
}

async function maskedLines(path: string, text: string, findings: Finding[]): Promise<string[]> {
  // A report travels further than the code, and a neighbouring line is not worth the risk.
  const masked = (await maskSecrets(path, text))
    .replace(NAMED_SECRET, `$1${MASK}`)
    .replace(JWT, MASK);
  const lines = masked.replace(/\r?\n$/, '').split(/\r?\n/);
  for (const { rule, location } of findings) {
    if (!location || rule === SECRET_RULE || !ABOUT_SECRETS.test(rule)) continue;
    lines.fill(MASK, location.line - 1, location.endLine);
  }
  return lines;
}

function excerpt(lines: string[], { line, endLine }: Location, rule: string): Finding['code'] {
  if (line > lines.length) return undefined;
  // The lines around a secret often hold others, which masking may not recognise.
  const neighbours = ABOUT_SECRETS.test(rule) ? 0 : NEIGHBOURS;
  const first = Math.max(1, line - neighbours);
  const last = Math.min(endLine, line + MAX_OWN_LINES - 1) + neighbours;
  // A minified line is too long to be taken apart into characters.
  const cut = (text: string): string => shorten(text.slice(0, 4 * MAX_COLUMNS), MAX_COLUMNS);
  return { line: first, lines: lines.slice(first - 1, last).map(cut) };
}

/** Sets `code` on each finding that lies in a text file. */
export async function addCode(findings: Finding[], read: ReadSources): Promise<void> {
  const shown = findings.filter(({ location }) => location && !HOLDS_SECRETS.test(location.path));
  const byPath = new Map(groupBy(shown, ({ location }) => location?.path ?? ''));
  if (byPath.size === 0) return;

  for (const [path, content] of await read([...byPath.keys()])) {
    if (content.length > MAX_FILE_BYTES || content.includes(0)) continue;
    const inFile = byPath.get(path) ?? [];
    const lines = await maskedLines(path, content.toString(), inFile);
    for (const finding of inFile) {
      const code = finding.location && excerpt(lines, finding.location, finding.rule);
      if (code) finding.code = code;
    }
  }
}
