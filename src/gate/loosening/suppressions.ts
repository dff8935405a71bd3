// A `lookgate-ignore` comment needs approval only where it hides, or may hide, a new blocker.

import type { Change, Side } from '../../change/change.ts';
import type { Severity } from '../../report/schema.ts';
import { blocks, SEVERITY_RANK } from '../../report/verdict.ts';
import { isGuidelineFile } from '../../review/context/guidelines.ts';
import { decode } from '../../review/lines.ts';
import { digestCode } from '../../review/match/match.ts';
import { MODEL_RULE } from '../../review/model/findings.ts';
import { findSuppressed, type Reading, readReview, type Source } from '../../review/review.ts';
import { SUPPRESSION_MARK, suppressedRules } from '../../review/suppress.ts';
import { isTaken, type TargetPolicy } from '../policy/target.ts';
import type { Loosening } from './loosening.ts';

interface Directive {
  source: Source;
  rule: string;
  line: number;
  /** Its line and the next, which are those that it covers. */
  code: string[];
}

function linesOf(source: Source | undefined, side: Side): string[] {
  const content = source?.contents[side];
  return content ? decode(content).split('\n') : [];
}

function listDirectives(sources: Source[], side: Side): Directive[] {
  return sources.flatMap((source) =>
    linesOf(source, side).flatMap((text, index, lines) =>
      suppressedRules(text).map((rule) => ({
        source,
        rule,
        line: index + 1,
        code: lines.slice(index, index + 2).map(digestCode),
      })),
    ),
  );
}

/** Each one on the base excuses one on the head, wherever it has moved. */
function addedDirectives({ sources, bystanders }: Reading): Directive[] {
  const nameOf = ({ rule, code }: Directive): string => `${rule} ${code[0]}`;
  const deleted = bystanders.filter(({ contents }) => !contents.head);
  const old = listDirectives([...sources, ...deleted], 'base').map(nameOf);
  return listDirectives(sources, 'head').filter((directive) => {
    const index = old.indexOf(nameOf(directive));
    if (index >= 0) old.splice(index, 1);
    return index < 0;
  });
}

/** The gravest finding that a model or a linter could make under the directive's rule. */
function gravestUnseen({ rule: id, source }: Directive, policy: TargetPolicy): Severity | 'off' {
  const { rules, steps, model } = policy.config;
  const step = steps.find((known) => known.format === 'sarif' && id.startsWith(`${known.id}/`));
  if (step) return rules[step.id] ?? 'error';
  if (!isTaken(id, policy)) return 'off';
  if (isGuidelineFile(id)) return rules[id] ?? 'warning';
  const rule = source.rules.find((known) => known.id === id && known.prose);
  if (rule?.own) return rule.severity;
  if (!rule && id !== MODEL_RULE) return 'off';
  return rules[id] ?? (model?.blocks ? 'error' : 'warning');
}

/** A model and a linter cannot be asked again here, so it is enough that their finding could block. */
function findUnseen(reading: Reading, policy: TargetPolicy): Loosening[] {
  const couldBlock = (directive: Directive): boolean => {
    const severity = gravestUnseen(directive, policy);
    return severity !== 'off' && SEVERITY_RANK[severity] >= SEVERITY_RANK[policy.config.failOn];
  };
  return addedDirectives(reading)
    .filter(couldBlock)
    .map(({ source: { file }, rule, line, code }) => ({
      subject: ['suppression', file.path, rule, ...code],
      value: code,
      message: `A new ${SUPPRESSION_MARK} comment silences ${rule}, whose findings can block`,
      place: { path: file.path, line },
    }));
}

export async function findSuppressions(
  change: Change,
  policy: TargetPolicy,
  known?: Reading,
): Promise<Loosening[]> {
  const { config, rules } = policy;
  const reading = known ?? (await readReview({ change, config, rules }));
  const files = [...reading.sources, ...reading.bystanders];
  if (listDirectives(files, 'head').length === 0) return [];

  const hidden = (await findSuppressed({ change, config, rules, reading }))
    // To make an exception to a rule that comes with the change loosens nothing.
    .filter((finding) => blocks(finding, config.failOn) && isTaken(finding.rule, policy))
    .map(({ id, rule, message, location }): Loosening => {
      const lines = linesOf(
        files.find(({ file }) => file.path === location?.path),
        'head',
      );
      return {
        subject: ['suppression', id],
        value: location && lines.slice(location.line - 1, location.endLine).map(digestCode),
        message: `A ${SUPPRESSION_MARK} comment hides a new finding of ${rule}: ${message}`,
        place: location && { path: location.path, line: location.line },
      };
    });
  return [...hidden, ...findUnseen(reading, policy)];
}
