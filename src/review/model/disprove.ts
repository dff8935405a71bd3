import type { ChangedFile } from '../../change/change.ts';
import type { Model } from '../../model/client.ts';
import type { Tool } from '../../model/conversation.ts';
import { verdictsSchema } from './answer.ts';
import { DISPROVE_INSTRUCTIONS } from './instructions.ts';
import { asData, describeTask } from './prompt.ts';
import type { Remark, ReviewedPart } from './remarks.ts';

function describeClaim({ part }: ReviewedPart, remark: Remark, claim: number): string {
  const { line, endLine, failure } = remark;
  const code = part.text.split(/\r?\n/).slice(line - 1, endLine);
  const rule = part.rules.find(({ id }) => id === remark.rule)?.id ?? null;
  return JSON.stringify({ claim, file: part.file.path, line, code, failure, rule });
}

/** Keeps the remarks that a second reader, who never saw the first one's reasoning, lets stand. */
export async function dropDisproved(
  reviewed: ReviewedPart[],
  changedFiles: ChangedFile[],
  model: Model,
  tools: Tool[],
): Promise<ReviewedPart[]> {
  const disputed = reviewed.filter(({ remarks }) => remarks.length > 0);
  const claims = disputed.flatMap((entry) => entry.remarks.map((remark) => ({ entry, remark })));
  if (claims.length === 0) return reviewed;

  const code = describeTask({ parts: disputed.map(({ part }) => part), changedFiles });
  const list = claims.map(({ entry, remark }, index) => describeClaim(entry, remark, index + 1));
  const { verdicts } = await model.ask({
    instructions: DISPROVE_INSTRUCTIONS,
    prompt: `${code}\n\n## The claims\n\n${asData(list.join('\n'))}`,
    answer: verdictsSchema(claims.length),
    tools,
  });
  const upheld = verdicts
    .filter(({ holds }) => holds)
    .map(({ claim }) => claims[claim - 1]?.remark);
  return reviewed.map(({ part, remarks }) => ({
    part,
    remarks: remarks.filter((remark) => upheld.includes(remark)),
  }));
}
