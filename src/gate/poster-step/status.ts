// Which of a spec's findings the base has too.

import type { Defect } from '../../poster/checks/defect.ts';
import type { Spec } from '../../poster/spec.ts';
import type { Finding } from '../../report/schema.ts';
import { SEVERITY_RANK } from '../../report/verdict.ts';

/** Texts that grow by more than this are not merely reworded, and such defects are worse. */
const MAX_GROWTH = 1.1;
/** These lie in the words themselves, so in a reworded text they are always new. */
const OF_THE_WORDS = ['missing-glyph', 'leaked-placeholder'];
/** These measure in px, of which a few more do not show. */
const OF_LENGTHS = ['no-space', 'outside-safe-area', 'overlap'];
const SLACK_PX = 4;

export interface Checked {
  spec: Spec;
  findings: Finding[];
  defects?: Map<string, Defect>;
}

const lengthOf = ({ elements }: Spec): number =>
  elements.reduce((sum, { content = '' }) => sum + content.length, 0);

/** The rule and the kinds of elements, without their words and measurements. */
const kindOf = ({ rule, message }: Finding): string =>
  rule + message.replace(/“[^”]*”|#[\da-f]{6}|[\d.]+/g, '');

function isWorse(now: Defect | undefined, before: Defect | undefined): boolean {
  if (now?.amount === undefined || before?.amount === undefined) return false;
  const slack = OF_LENGTHS.includes(now.rule) ? SLACK_PX : 0;
  return now.amount > before.amount * MAX_GROWTH + slack;
}

/** An element that kept its words cannot take over another's defect. */
function hasNewWords(defect: Defect | undefined, { elements }: Spec): boolean {
  const oldWords = elements.map(({ content }) => content?.trim());
  const involved = [defect?.element, defect?.other];
  return involved.some((each) => each?.content && !oldWords.includes(each.content.trim()));
}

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
    const defect = head.defects?.get(finding.id);
    const olds = hasNewWords(defect, base.spec) ? [...unclaimed] : [];
    const twin =
      base.findings.find(({ id }) => id === finding.id) ??
      olds.find((old) => kindOf(old) === kindOf(finding));
    if (!twin) return finding;
    unclaimed.delete(twin);
    const isGraver = SEVERITY_RANK[finding.severity] > SEVERITY_RANK[twin.severity];
    return isGraver || isWorse(defect, base.defects?.get(twin.id)) ? finding : asExisting(finding);
  });
}
