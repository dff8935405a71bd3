import type { ModelConfig } from '../../config/model.ts';
import { hideCredentials } from '../../model/settings.ts';
import type { Severity } from '../../report/schema.ts';
import { maskSecrets } from '../secrets.ts';
import type { TaskPart } from '../task.ts';
import type { Claim } from './answer.ts';
import { placeQuote, type Span } from './place.ts';

/** A claim that has a place, in words that are safe to keep. The config has had no say yet. */
export interface Remark extends Span {
  severity: Severity;
  /** As the model named it. */
  rule: string | null;
  failure: string;
  fix: string;
}

export interface ReviewedPart {
  part: TaskPart;
  remarks: Remark[];
}

const MAX_TEXT_CHARACTERS = 600;

/** For all that a model or its server wrote. Masking comes first: half a secret is not recognised. */
export async function makeSafe(text: string, settings: ModelConfig): Promise<string> {
  const masked = await maskSecrets('answer.txt', hideCredentials(text, settings));
  const characters = [...masked.replace(/\s+/g, ' ').trim()];
  if (characters.length <= MAX_TEXT_CHARACTERS) return characters.join('');
  return `${characters.slice(0, MAX_TEXT_CHARACTERS - 1).join('')}…`;
}

function partsNamed(file: string, parts: TaskPart[]): TaskPart[] {
  const withPath = (path: string): TaskPart[] =>
    parts.filter((part) => part.file.path.normalize() === path.normalize());
  const exact = withPath(file);
  if (exact.length > 0) return exact;
  const unquoted = file.trim().replace(/^"(.*)"$/, '$1');
  const name = unquoted.replace(/^(\.|a|b)?\//, '');
  const named = withPath(name);
  // The quote still has to be found there.
  return named.length > 0 ? named : parts.filter((part) => part.file.path.endsWith(`/${name}`));
}

/** Gives each part the claims whose quote is in its changed code, and drops the others. */
export async function placeClaims(
  claims: Claim[],
  parts: TaskPart[],
  settings: ModelConfig,
): Promise<ReviewedPart[]> {
  const reviewed = new Map(parts.map((part): [TaskPart, Remark[]] => [part, []]));
  for (const claim of claims) {
    for (const part of partsNamed(claim.file, parts)) {
      const span = placeQuote(claim.quote, part, claim.line);
      if (!span) continue;
      reviewed.get(part)?.push({
        ...span,
        severity: claim.severity,
        rule: claim.rule && (await makeSafe(claim.rule, settings)),
        failure: await makeSafe(claim.failure, settings),
        fix: await makeSafe(claim.fix, settings),
      });
      break;
    }
  }
  return [...reviewed].map(([part, remarks]) => ({ part, remarks }));
}
