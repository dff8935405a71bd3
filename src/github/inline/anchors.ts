// A comment must stand in a hunk of GitHub's own diff, which need not be cut as git cuts ours.

import type { Edit, Finding, Location } from '../../report/schema.ts';
import type { GitHub } from '../client.ts';

// Not ^, which also matches after a carriage return inside a line of code.
const HUNK_HEADER = /(?<![^\n])@@ -\d+(?:,\d+)? \+(\d+)(?:,(\d+))? @@/g;
/** A comment shows under its last line, which should be near the first. */
const MAX_SPAN_LINES = 10;
const MAX_SUGGESTION_CHARACTERS = 8000;

/** The head's lines in a hunk, both included. */
type Span = [first: number, last: number];
type Diff = Map<string, Span[]>;

export interface Anchor extends Location {
  /** Present where the comment covers exactly the lines that this replaces. */
  suggestion?: string;
}

export function spansOf(patch: string): Span[] {
  return [...patch.matchAll(HUNK_HEADER)]
    .filter(([, , count]) => count !== '0')
    .map(([, start, count = '1']) => [Number(start), Number(start) + Number(count) - 1]);
}

/** Reads no further than the last of `paths`. */
export async function readDiff(
  { octokit, repo }: GitHub,
  pull: number,
  paths: string[],
): Promise<Diff> {
  const diff: Diff = new Map();
  const options = { ...repo, pull_number: pull, per_page: 100 };
  for await (const { data } of octokit.paginate.iterator(octokit.rest.pulls.listFiles, options)) {
    for (const { filename, patch = '' } of data) diff.set(filename, spansOf(patch));
    if (paths.every((path) => diff.has(path))) break;
  }
  return diff;
}

/** Edits as one, where each starts on the line after the last. */
function joinEdits(edits: Edit[]): Edit | undefined {
  const sorted = edits.toSorted((a, b) => a.line - b.line);
  const [first] = sorted;
  if (!first) return undefined;
  let endLine = first.line - 1;
  for (const edit of sorted) {
    if (edit.path !== first.path || edit.line !== endLine + 1) return undefined;
    if (edit.line > edit.endLine) return undefined;
    endLine = edit.endLine;
  }
  const kept = sorted.map(({ replacement }) => replacement).filter((text) => text !== '');
  return { ...first, endLine, replacement: kept.join('\n') };
}

/** Half a fix is worse than none, so only a fix in one place becomes a suggestion. */
function suggestibleEdit({ edits, location, remedy }: Finding, diff: Diff): Edit | undefined {
  const edit = joinEdits(edits);
  if (!edit || edit.replacement.length > MAX_SUGGESTION_CHARACTERS) return undefined;
  // Only a proved fix is worth taking the comment away from the guilty file.
  if (edit.path !== location?.path && !remedy?.isProved) return undefined;
  const spans = diff.get(edit.path) ?? [];
  const fits = spans.some(([first, last]) => first <= edit.line && edit.endLine <= last);
  return fits ? edit : undefined;
}

/** Undefined for a finding outside the diff. */
export function anchorOf(finding: Finding, diff: Diff): Anchor | undefined {
  const edit = suggestibleEdit(finding, diff);
  if (edit) {
    const { replacement: suggestion, ...place } = edit;
    return { ...place, suggestion };
  }
  if (!finding.location) return undefined;
  const { path, line } = finding.location;
  const endLine = Math.max(line, finding.location.endLine);
  const span = diff.get(path)?.find(([first, last]) => first <= endLine && line <= last);
  if (!span) return undefined;
  const from = Math.max(line, span[0]);
  const to = Math.min(endLine, span[1]);
  return { path, line: from, endLine: to - from < MAX_SPAN_LINES ? to : from };
}
