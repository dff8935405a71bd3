import { fenced, prose } from '../output/markdown-text.ts';
import { findingId } from '../report/id.ts';
import type { Finding } from '../report/schema.ts';
import { needsApproval } from './approval.ts';
import { adviceOf, name, pictureOf, viewsOf } from './finding-text.ts';
import type { Standing } from './standing.ts';

/** What a thread's first comment says of its finding. */
export interface InlineText {
  text: string;
  /** Differs when the text would mislead, and not when a picture merely has a new address. */
  gist: string;
}

export function inlineTextOf(
  finding: Finding,
  { blocking, record }: Standing,
  webUrl: string,
  suggestion?: string,
): InlineText {
  const mild = finding.severity === 'style' ? 'Style' : 'Warning';
  const label = blocking.includes(finding) ? '❌ **Blocks**' : `⚠️ **${mild}**`;
  const views = viewsOf(finding);
  const command = needsApproval(finding) ? 'approve' : 'dismiss REASON';
  const text = [
    `${label} · ${prose(finding.message)}`,
    ...(views.length > 0 ? [`**Seen on:** ${views.join(' · ')}`] : []),
    ...adviceOf(finding),
    ...(suggestion === undefined ? [] : [fenced(suggestion.replace(/\r$/gm, ''), 'suggestion')]),
    ...pictureOf(finding, { record, webUrl }),
    `<sub>${name(finding.rule)} · id ${name(finding.id)} · Intended? Reply \`/lookgate ${command}\`</sub>`,
  ].join('\n\n');
  // A model words the same remark anew on each push, so a message counts only where it is measured.
  const measured = views.length > 0 ? [finding.message, ...views] : [];
  return { text, gist: findingId(label, finding.fingerprint ?? '', ...measured) };
}
