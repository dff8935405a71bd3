// What every format for people says about a fix. Its strings are raw: escape them.

import type { Finding, Fix, FixOutcome, Report, Verdict } from '../report/schema.ts';
import { shellWord } from '../sandbox/shell-word.ts';
import { count } from './plain.ts';

export interface FixRow {
  finding: Finding;
  /** What the fix does, or why there is none. */
  text: string;
  /** The first edited line of each file. */
  places: string[];
  pictures: { label: string; image: string }[];
}

export interface FixDigest {
  title: string;
  fixed: FixRow[];
  unfixed: FixRow[];
  /** How to look at the fix and take it. Absent where nothing is fixed. */
  next?: { text: string; commands: string[] };
}

/** What holds with the fix applied, where there is one. */
export function finalVerdict({ fix, verdict }: Report): Verdict {
  return fix?.verdict ?? verdict;
}

function rowOf({ fix, reason, before, after }: FixOutcome, finding: Finding): FixRow {
  const edits = fix?.edits ?? [];
  const firsts = edits.filter((edit) => edit === edits.find(({ path }) => path === edit.path));
  const pictures = [
    { label: 'Before', image: before },
    { label: 'After', image: after },
  ].flatMap(({ label, image }) => (image ? { label, image } : []));
  return {
    finding,
    text: fix?.summary ?? reason ?? '',
    places: firsts.map(({ path, line }) => `${path}:${line}`),
    pictures,
  };
}

function nextOf({ branch, patch, uncommitted, isElsewhere }: Fix): FixDigest['next'] {
  if (!branch) {
    const text = `The fix is ${patch} in the report's folder. Take it with git apply.`;
    return patch ? { text, commands: [] } : undefined;
  }
  const name = shellWord(branch);
  const show = `git show ${name}`;
  if (isElsewhere) {
    const text = `The fix is one commit on the new branch ${branch}. Merge it into the branch that was checked: the one you are on would get the whole change with it. To read it:`;
    return { text, commands: [show] };
  }
  if (!uncommitted) {
    const text = `The fix is one commit on the new branch ${branch}. To read it and take it:`;
    return { text, commands: [show, `git merge ${name}`] };
  }
  const whereabouts =
    uncommitted === 'committed'
      ? 'It builds on your uncommitted work, so a copy of that is the commit below it.'
      : 'It was proved with your uncommitted work, which is not on that branch.';
  return {
    text: `The fix is one commit on the new branch ${branch}. ${whereabouts} To read it and add it to your files, from the top of the repository:`,
    commands: [show, `git diff-tree --patch ${name} | git apply`],
  };
}

export function fixDigestOf({ fix, findings }: Report): FixDigest | undefined {
  if (!fix) return undefined;
  const rowsIn = (wanted: FixOutcome['state']): FixRow[] =>
    fix.outcomes.flatMap((outcome) => {
      const finding = findings.find(({ id }) => id === outcome.id);
      return finding && outcome.state === wanted ? rowOf(outcome, finding) : [];
    });
  const [fixed, unfixed] = [rowsIn('fixed'), rowsIn('unfixed')];
  const total = fixed.length + unfixed.length;
  const title =
    total > 0 ? `Fixed ${fixed.length} of ${count(total, 'finding')}` : 'Nothing to fix';
  return { title, fixed, unfixed, next: nextOf(fix) };
}

/** Empty unless a fix of the finding was tried in vain. */
export function whyUnfixed(finding: Finding, fix?: FixDigest): string[] {
  return (fix?.unfixed ?? []).filter((row) => row.finding === finding).map(({ text }) => text);
}

/** Empty unless the finding's own edits are proved. */
export function provedFixOf({ remedy }: Finding): string[] {
  return remedy?.isProved ? [remedy.summary] : [];
}
