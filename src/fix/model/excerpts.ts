// A file as the model sees it. It has no line numbers, which would end up in the model's quotes.

import { structuredPatch } from 'diff';
import type { Finding } from '../../report/schema.ts';
import { cutLine, linesOf } from '../../review/context/excerpt.ts';
import { asData } from '../../review/model/prompt.ts';
import { type Source, selectorNames } from './sources.ts';

const MAX_FILE_CHARACTERS = 16_000;
const MAX_DIFF_CHARACTERS = 6000;
const MAX_DIFF_LINES = 2000;
const LINES_AROUND = 40;

interface Hunk {
  newStart: number;
  newLines: number;
  lines: string[];
}

export function shorten(text: string, max: number): string {
  return text.length > max ? `${text.slice(0, max)}…` : text;
}

/** The nearest to a line first, since the rest may be cut. */
function hunksOf({ base, masked }: Source, line: number): Hunk[] {
  if (base === '') return [];
  const options = { context: 2, maxEditLength: MAX_DIFF_LINES };
  const hunks = structuredPatch('', '', base, masked, '', '', options)?.hunks ?? [];
  const distance = ({ newStart, newLines }: Hunk): number =>
    Math.max(newStart - line, line - newStart - newLines, 0);
  return hunks.sort((a, b) => distance(a) - distance(b));
}

/** The indexes of the lines around each place, for as many places as there is room. */
function chooseLines(lines: string[], places: number[]): number[] {
  const chosen = new Set<number>();
  let room = MAX_FILE_CHARACTERS;
  for (const place of places) {
    for (let distance = 0; distance <= LINES_AROUND && room > 0; distance++) {
      for (const index of [place - distance, place + distance]) {
        const line = lines[index];
        if (line === undefined || chosen.has(index)) continue;
        chosen.add(index);
        room -= cutLine(line).length + 1;
      }
    }
  }
  return [...chosen].sort((a, b) => a - b);
}

function describeText({ masked }: Source, places: number[]): string {
  if (masked.length <= MAX_FILE_CHARACTERS) return `The whole file:\n${asData(masked)}`;
  const lines = linesOf(masked);
  const chosen = chooseLines(lines, [...places, 0]);
  const rows = chosen.flatMap((index, at) => [
    ...(index === (chosen[at - 1] ?? -1) + 1 ? [] : [`[lines left out, up to line ${index}]`]),
    cutLine(lines[index] ?? ''),
  ]);
  return `Parts of the file:\n${asData(rows.join('\n'))}`;
}

function describeChange({ base, masked }: Source, hunks: Hunk[]): string {
  if (base === masked) return 'The change did not touch this file.';
  if (base === '') return 'The change added this file.';
  if (hunks.length === 0) return 'The change rewrote most of this file.';
  const diff = hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]);
  const shown = shorten(diff.map(cutLine).join('\n'), MAX_DIFF_CHARACTERS);
  return `What the change did to it, which must survive:\n${asData(shown)}`;
}

export function describeSource(source: Source, finding: Finding): string {
  const lines = linesOf(source.masked);
  const line = finding.location?.path === source.path ? finding.location.line : undefined;
  const hunks = hunksOf(source, line ?? 1);
  const mentions = selectorNames(finding).flatMap((name) =>
    lines.flatMap((text, index) => (text.includes(name) ? [index] : [])),
  );
  const places = [line, hunks[0]?.newStart].flatMap((at) => (at ? [at - 1] : []));
  const blamed = line && lines[line - 1];
  return [
    `## File ${JSON.stringify(source.path)}${source.refusal ? ' (read only)' : ''}`,
    ...(blamed ? [`The finding is on line ${line}:\n${asData(cutLine(blamed))}`] : []),
    describeChange(source, hunks),
    describeText(source, [...places, ...mentions, ...hunks.map(({ newStart }) => newStart - 1)]),
  ].join('\n\n');
}
