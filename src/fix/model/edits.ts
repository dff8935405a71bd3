// From a model's replacements in masked text to edits of the real lines.

import type { Parsed } from '../../model/json.ts';
import type { Edit, Finding } from '../../report/schema.ts';
import { linesOf } from '../../review/context/excerpt.ts';
import { MASK, SECRET_RULE } from '../../review/secrets.ts';
import { type Splice, splicesBetween } from '../splices.ts';
import type { Replacement } from './answer.ts';
import { applyReplacements } from './replace.ts';
import type { Source } from './sources.ts';

const MAX_CHANGED_LINES = 400;
const MASKS = [MASK, '[masked]', '[hidden]'];

/**
 * An Edit can neither insert between lines nor write one blank line, so these take a neighbour
 * along: one with no secret, if there is a choice.
 */
function anchored(splices: Splice[], shown: string[], real: string[]): Splice[] {
  const result: Splice[] = [];
  for (const { start, end, items: lines } of splices) {
    const previous = result.at(-1);
    const needsNeighbour = start === end || (lines.length === 1 && lines[0] === '');
    const takesAbove = start > 0 && (shown[start - 1] === real[start - 1] || end === shown.length);
    if (previous?.end === start) {
      previous.items.push(...lines);
      previous.end = end;
    } else if (!needsNeighbour) {
      result.push({ start, end, items: lines });
    } else if (takesAbove) {
      result.push({ start: start - 1, end, items: [shown[start - 1] ?? '', ...lines] });
    } else {
      result.push({ start, end: end + 1, items: [...lines, shown[end] ?? ''] });
    }
  }
  return result;
}

function editsOf(source: Source, replacements: Replacement[], finding: Finding): Parsed<Edit[]> {
  const { path, text, masked } = source;
  const line = finding.location?.path === path ? finding.location.line : undefined;
  const replaced = applyReplacements(masked, replacements, line);
  if ('problem' in replaced) return replaced;
  const [shown, real] = [linesOf(masked), linesOf(text)];
  const splices = splicesBetween(shown, linesOf(replaced.value), MAX_CHANGED_LINES);
  if (!splices) return { problem: `The edits change over ${MAX_CHANGED_LINES} lines of ${path}.` };

  const edits: Edit[] = [];
  for (const { start, end, items: lines } of anchored(splices, shown, real)) {
    const place = `${path}:${start + 1}`;
    const replacement = lines.join('\n');
    const old = real.slice(start, end).join('\n');
    const holdsSecret = old !== shown.slice(start, end).join('\n');
    if (holdsSecret && finding.rule !== SECRET_RULE) {
      return { problem: `${place} holds a masked secret, so it must stay as it is.` };
    }
    if (MASKS.some((mask) => replacement.includes(mask) && !old.includes(mask))) {
      return { problem: `The edit would write the mask of a secret into ${place}.` };
    }
    edits.push({ path, line: start + 1, endLine: end, replacement });
  }
  return { value: edits };
}

/** Models prefix a path as a diff does, or give only its end. */
function sourceNamed(name: string, sources: Source[]): Source | undefined {
  const bare = name
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.|a|b)?\//, '');
  const exact = [name, bare].flatMap((it) => sources.find(({ path }) => path === it) ?? []);
  const byEnd = sources.filter(({ path }) => path.endsWith(`/${bare}`));
  return exact[0] ?? (byEnd.length === 1 ? byEnd[0] : undefined);
}

export function toEdits(
  replacements: Replacement[],
  sources: Source[],
  finding: Finding,
): Parsed<Edit[]> {
  const bySource = new Map<Source, Replacement[]>();
  for (const replacement of replacements) {
    const source = sourceNamed(replacement.path, sources);
    if (!source) return { problem: `${replacement.path} is not one of the files in question.` };
    if (source.refusal) return { problem: source.refusal };
    bySource.set(source, [...(bySource.get(source) ?? []), replacement]);
  }
  const edits: Edit[] = [];
  for (const [source, own] of bySource) {
    const result = editsOf(source, own, finding);
    if ('problem' in result) return result;
    edits.push(...result.value);
  }
  return edits.length > 0 ? { value: edits } : { problem: 'The edits change nothing.' };
}
