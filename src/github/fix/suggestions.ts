import type { Finding } from '../../report/schema.ts';
import type { GitHub } from '../client.ts';
import { readConversation } from '../conversation.ts';
import { decisionsIn } from '../decisions.ts';
import { anchorOf, readDiff } from '../inline/anchors.ts';
import { draftOf, MAX_INLINE_FINDINGS, postDrafts } from '../inline/review.ts';
import { findingThreadsIn } from '../inline/threads.ts';
import type { RunRecord } from '../run-record.ts';
import { standingOf } from '../standing.ts';
import { suggestionBlock } from '../text/inline.ts';
import { isFixed, type Row } from './rows.ts';

/** The finding with its fix for edits, if that stays in the files that the checked patch changes. */
function withFix(finding: Finding, rows: Row[], paths: string[]): Finding {
  const fix = rows.find((row) => row.id === finding.id && isFixed(row))?.fix;
  if (!fix?.edits.every(({ path }) => paths.includes(path))) return finding;
  const { edits, ...remedy } = fix;
  return { ...finding, edits, remedy: { ...remedy, isProved: true } };
}

/** Puts the fixes that fit the diff on their lines. Returns how many stand there now. */
export async function postSuggestions(
  github: GitHub,
  { pull, record, rows, paths }: { pull: number; record: RunRecord; rows: Row[]; paths: string[] },
): Promise<number> {
  const conversation = await readConversation(github, pull);
  const { head } = record;
  const findings = record.findings.map((finding) =>
    withFix({ ...finding, edits: [] }, rows, paths),
  );
  const decisions = decisionsIn(conversation);
  const standing = standingOf({ ...record, findings }, { decisions, head });
  const diff = await readDiff(github, pull, paths);
  const threads = findingThreadsIn(conversation).filter(({ thread }) => !thread.isResolved);

  const offers = [...standing.blocking, ...standing.warnings].flatMap((finding) => {
    const anchor = anchorOf(finding, diff);
    if (anchor?.suggestion === undefined) return [];
    const block = suggestionBlock(anchor.suggestion);
    const isPosted = threads.some(
      ({ subject, root }) => subject.id === finding.id && root.body.includes(block),
    );
    return [{ isPosted, draft: draftOf(finding, anchor, standing, github.webUrl) }];
  });
  const shown = offers.slice(0, MAX_INLINE_FINDINGS);
  const drafts = shown.filter(({ isPosted }) => !isPosted).map(({ draft }) => draft);
  if (drafts.length > 0) await postDrafts(github, { pull, head, subject: 'fixes' }, drafts);
  return shown.length;
}
