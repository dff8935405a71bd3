import { fenced, prose } from '../../output/markdown-text.ts';
import { shorten } from '../../output/plain.ts';
import { findingId } from '../../report/id.ts';
import type { Finding } from '../../report/schema.ts';
import { needsApproval } from '../approval.ts';
import type { Standing } from '../standing.ts';
import { adviceOf, name, pictureOf, viewsOf } from './finding.ts';

const MAX_SUMMARY_CHARACTERS = 300;

/** What a thread's first comment says of its finding. */
export interface InlineText {
  text: string;
  /** Differs when the text would mislead, and not when a picture merely has a new address. */
  gist: string;
}

export function suggestionBlock(replacement: string): string {
  return fenced(replacement.replace(/\r$/gm, ''), 'suggestion');
}

/** Says how far a suggestion can be trusted, above it. */
function suggestionOf({ remedy }: Finding, replacement: string | undefined): string[] {
  const block = replacement === undefined ? [] : [suggestionBlock(replacement)];
  if (remedy?.isProved && remedy.by !== 'undo') {
    const summary = prose(shorten(remedy.summary, MAX_SUMMARY_CHARACTERS));
    const proof = 'With it the gate ran again, the finding was gone, and nothing new appeared.';
    return [`**Proved fix:** ${summary}<br><sub>${proof}</sub>`, ...block];
  }
  if (block.length === 0) return [];
  const label =
    remedy?.by === 'undo'
      ? '**Or take this back,** and lose what it was for:'
      : '**Suggestion,** which has not been tried:';
  return [label, ...block];
}

export function inlineTextOf(
  finding: Finding,
  { blocking, record, fixedPull }: Standing,
  webUrl: string,
  suggestion?: string,
): InlineText {
  const mild = finding.severity === 'style' ? 'Style' : 'Warning';
  const label = blocking.includes(finding) ? '❌ **Blocks**' : `⚠️ **${mild}**`;
  const views = viewsOf(finding);
  const command = needsApproval(finding) ? 'approve' : 'dismiss REASON';
  const canFix = !needsApproval(finding) && fixedPull === undefined;
  const offer = canFix ? ' · For a fix, reply `/lookgate fix`' : '';
  const text = [
    `${label} · ${prose(finding.message)}`,
    ...(views.length > 0 ? [`**Seen on:** ${views.join(' · ')}`] : []),
    ...adviceOf(finding),
    ...suggestionOf(finding, suggestion),
    ...pictureOf(finding, { record, webUrl }),
    `<sub>${name(finding.rule)} · id ${name(finding.id)}${offer} · Intended? Reply \`/lookgate ${command}\`</sub>`,
  ].join('\n\n');
  // A model words the same remark anew on each push, so a message counts only where it is measured.
  const measured = views.length > 0 ? [finding.message, ...views] : [];
  return { text, gist: findingId(label, finding.fingerprint ?? '', ...measured) };
}
