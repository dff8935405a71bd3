import type { Config } from '../../config/schema.ts';
import { findingId } from '../../report/id.ts';
import type { Finding, Severity } from '../../report/schema.ts';
import { SEVERITY_RANK } from '../../report/verdict.ts';
import { isSuppressed } from '../suppress.ts';
import type { ProseRule } from '../task.ts';
import { type Span, squeeze } from './place.ts';
import type { Remark, ReviewedPart } from './remarks.ts';

/** The rule of a model's finding that breaks no prose rule. */
export const MODEL_RULE = 'model-review';

export type ModelPolicy = Pick<Config, 'model' | 'rules'>;

function severityOf(remark: Remark, rule: ProseRule | undefined, config: ModelPolicy) {
  const configured = config.rules[rule?.id ?? MODEL_RULE];
  if (configured) return configured;
  if (rule?.own) return rule.severity;
  const blocks = config.model?.blocks ?? false;
  // Where the config trusts the model, naming a milder rule must not excuse an error.
  if (blocks && remark.severity === 'error') return 'error';
  const severity: Severity = rule?.severity ?? remark.severity;
  return severity === 'error' && !blocks ? 'warning' : severity;
}

/** Whole lines, because a model quotes more or less of them from run to run. */
function identityOf({ line, endLine }: Span, lines: string[]): string[] {
  const code = squeeze(lines[line - 1] ?? '');
  const repeats = lines.slice(0, line).filter((text) => squeeze(text) === code).length;
  return [squeeze(lines.slice(line - 1, endLine).join('')), String(repeats)];
}

function findingsOf({ part, remarks }: ReviewedPart, config: ModelPolicy): Finding[] {
  const { path } = part.file;
  const lines = remarks.length > 0 ? part.text.split(/\r?\n/) : [];
  return remarks.flatMap((remark): Finding[] => {
    const { line, endLine } = remark;
    const rule = part.rules.find(({ id }) => id === remark.rule);
    const ruleId = rule?.id ?? MODEL_RULE;
    const severity = severityOf(remark, rule, config);
    if (severity === 'off' || config.rules[remark.rule ?? ruleId] === 'off') return [];
    // The author cannot know at which of the lines a model will start its quote.
    const quoted = Array.from({ length: endLine - line + 1 }, (_, index) => line + index);
    if (quoted.some((number) => isSuppressed(lines, number, ruleId))) return [];
    const isWritten = (number: number): boolean =>
      part.hunks.some(({ head }) => number >= head.start && number < head.start + head.count);
    const written = quoted.filter(isWritten);
    const isMoved =
      written.length > 0 && written.every((number) => part.movedLines?.includes(number));
    // An untouched line may have had its defect before, unless the change took something from beside it.
    const isUnsure = written.length === 0 && part.hunks.every(({ base }) => base.count === 0);
    return [
      {
        id: findingId(ruleId, path, ...identityOf(remark, lines)),
        rule: ruleId,
        severity: isUnsure && severity === 'error' ? 'warning' : severity,
        status: isMoved ? 'existing' : 'new',
        message: remark.failure,
        advice: remark.fix,
        location: { path, line, endLine },
        edits: [],
        views: [],
      },
    ];
  });
}

/** Applies the config. Of several findings for one rule on the same code, the gravest stays. */
export function toFindings(reviewed: ReviewedPart[], config: ModelPolicy): Finding[] {
  const byId = new Map<string, Finding>();
  for (const finding of reviewed.flatMap((entry) => findingsOf(entry, config))) {
    const kept = byId.get(finding.id);
    const graver = !kept || SEVERITY_RANK[finding.severity] > SEVERITY_RANK[kept.severity];
    if (graver) byId.set(finding.id, finding);
  }
  return [...byId.values()];
}
