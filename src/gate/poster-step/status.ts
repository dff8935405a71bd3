// Which of a spec's findings the base has too.

import type { Spec } from '../../poster/spec.ts';
import type { Finding } from '../../report/schema.ts';
import { SEVERITY_RANK } from '../../report/verdict.ts';

/** Texts that grow by more than this are not merely reworded. */
const MAX_GROWTH = 1.1;
/** New words bring these about anew. */
const OF_THE_WORDS = ['missing-glyph', 'leaked-placeholder'];

export interface Checked {
  spec: Spec;
  findings: Finding[];
}

const lengthOf = ({ elements }: Spec): number =>
  elements.reduce((sum, { content = '' }) => sum + content.length, 0);

/** The rule and the kinds of elements, without their words and measurements. */
const kindOf = ({ rule, message }: Finding): string =>
  rule + message.replace(/“[^”]*”|#[\da-f]{6}|[\d.]+/g, '');

function asExisting(finding: Finding): Finding {
  const views = finding.views.map((view) => ({ ...view, status: 'existing' as const }));
  return { ...finding, status: 'existing', views };
}

/** Both sides must be drawn under one path, since ids hold it, and an element's words. */
export function withStatus(head: Checked, base: Checked): Finding[] {
  const ids = new Set(head.findings.map(({ id }) => id));
  const isReworded = lengthOf(head.spec) <= lengthOf(base.spec) * MAX_GROWTH;
  const unclaimed = new Set(
    base.findings.filter(
      ({ id, rule }) => isReworded && !ids.has(id) && !OF_THE_WORDS.includes(rule),
    ),
  );
  return head.findings.map((finding) => {
    const twin =
      base.findings.find(({ id }) => id === finding.id) ??
      [...unclaimed].find((old) => kindOf(old) === kindOf(finding));
    if (!twin) return finding;
    unclaimed.delete(twin);
    const isGraver = SEVERITY_RANK[finding.severity] > SEVERITY_RANK[twin.severity];
    return isGraver ? finding : asExisting(finding);
  });
}
