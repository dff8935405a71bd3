// Refuses, from their text alone, edits that end a finding at the cost of what the author meant.

import { POSTER_RULES } from '../../checks/ids.ts';
import type { Finding } from '../../report/schema.ts';
import { findLoosenedPoster } from './poster-limits.ts';
import { findCodeRevert, findDeletedCode, findDroppedLine, isAsOnBase } from './revert-code.ts';
import { findStyleRevert } from './revert-styles.ts';
import type { EditedFile } from './source.ts';
import { findDisabling, findHiding, findMuting, findSilencing, findSuppression } from './tricks.ts';
import { findLostContent } from './words.ts';

export type { EditedFile } from './source.ts';

const LOOKS = new Set<string>([
  'page-overflow',
  'text-overflow',
  'clipped',
  'overlap',
  'covered-control',
  'low-contrast',
  'distorted-image',
  'orphan-wrap',
  'breakpoint-gap',
  ...POSTER_RULES,
]);
const ERRORS = /^(page-error|console-error|error-screen|blank-page)$/;
/** The words themselves are what is wrong, or what is asked for. */
const WORDING = /^(leaked-placeholder|missing-glyph|contract|design-mismatch)$/;

type Test = (file: EditedFile) => string | undefined;

function findWholeRevert(file: EditedFile): string | undefined {
  if (!isAsOnBase(file)) return undefined;
  return `it reverts the change: ${file.path} is as on the base again. Keep what the author changed and make it fit`;
}

function testsFor(finding: Finding, files: EditedFile[]): Test[] {
  const { rule, views, edits, remedy, message } = finding;
  const content: Test = () => findLostContent(files, WORDING.test(rule));
  // The limits of a query are all that such a finding is about, and one side may have to hide.
  if (rule === 'breakpoint-gap') return [findWholeRevert, content];
  const disabling: Test = (file) => findDisabling(file, views[0]?.selector);
  const dropping: Test = (file) => findDroppedLine(file, files);
  if (LOOKS.has(rule)) {
    const reverts = [findStyleRevert, dropping, findWholeRevert];
    return [findHiding, disabling, content, findLoosenedPoster, ...reverts];
  }

  const deletion: Test = (file) =>
    findDeletedCode(
      file,
      files.filter((other) => other !== file),
    );
  if (views.length > 0 || WORDING.test(rule)) {
    const muting: Test[] = ERRORS.test(rule) ? [(file) => findMuting(file, message)] : [];
    const hiding = WORDING.test(rule) && !/^(leaked|missing)/.test(rule) ? [] : [findHiding];
    return [...muting, ...hiding, content, findCodeRevert, deletion];
  }
  // A rule knows the one right spelling, whatever the base had.
  const isRulesOwn =
    edits.length > 0 &&
    (remedy?.by ?? 'rule') === 'rule' &&
    edits.every(({ path, replacement }) =>
      files.some(
        (file) =>
          file.path === path &&
          replacement.trim() !== '' &&
          file.fixed.includes(replacement.trim()),
      ),
    );
  return isRulesOwn ? [] : [findCodeRevert, deletion];
}

/** Why these edits are no fix of the finding, where their text alone tells. */
export function refuseEdits(files: EditedFile[], finding: Finding): string | undefined {
  const edited = files.filter(({ head, fixed }) => head !== fixed);
  for (const test of [findSuppression, findSilencing, ...testsFor(finding, edited)]) {
    const reason = edited.map(test).find(Boolean);
    if (reason) return reason;
  }
  return undefined;
}
